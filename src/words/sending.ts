/** Why a message could not be sent, and what the alarm for a dead machine says. */
export const sendingEn = {
  'send.no-answer': 'no answer in time',
  'send.refused': 'connection refused',
  'send.cut': 'the connection was cut',
  'send.no-host': 'host not found',
  'send.no-lookup': 'the host name could not be looked up',
  'send.timed-out': 'the connection timed out',
  'send.blocked-port': 'Node.js sends no request to the port in this address, so give the server another port',
  'send.not-sent': 'the request could not be sent',
  'send.with-code': '{cause} ({code})',

  'send.status': 'HTTP {status}',
  'send.status-code': 'HTTP {status}, code {code}',
  'send.with-words': '{cause}: {words}',
  'send.redirect': 'HTTP {status}: a redirect, which is not followed',
  'send.no-receipt': "HTTP {status}, but not this service's answer: check the address and format",

  'send.unset': 'the variable that {key} names is not set',
  'send.bad-address':
    'the variable that urlEnv names is wrong: expected an address with http:// or https://, no user or password, and at most {most} characters',
  'send.long-secret': 'the variable that secretEnv names is wrong: expected at most {most} characters',
  'send.bad-token': 'the secret has a character that a token cannot have',
  'send.no-secret': '{format} has no use for a secret, as its address is the credential, so remove it',
  'send.bad-topic':
    'the address must end in a topic of 1 to 64 characters from A-Z, a-z, 0-9, - and _, with no / after it',
  'send.topic-slash': 'a topic cannot have a / in it, so the message went to the topic before the /',
  'send.no-chat': "Telegram's address must end in /sendMessage?chat_id= and the id of your chat",

  'send.no-program': 'program not found',
  'send.no-permission': 'no permission to run the program',
  'send.not-started': 'the program could not be started',
  'send.keeper-killed': 'the program was ended, because the process that watched it was killed',
  'send.signal': 'the program was ended by {signal}',
  'send.exit-code': 'the program ended with exit code {code}',

  'send.down.not-ntfy': 'only ntfy can send the event down, so remove it from events, or use notify.heartbeatUrl',
  'send.down.old-server': 'the event down needs ntfy 2.16 or later, and an address that ends in the topic',
  'send.down.quota': "little of today's ntfy quota is left, so the down alarm is off until there is more",
  'send.down.unsaved': 'the down alarm is not set while own state cannot be saved',
  'down.heading': 'DSH on {machine} has gone silent',
  'down.text':
    'A job was open in the profile {profile}, and there has been no sign of life for {minutes} minutes. Check that the machine is on, awake and online, and that DSH is running.',
}

export const sendingZh: Record<keyof typeof sendingEn, string> = {
  'send.no-answer': '未能及时得到回应',
  'send.refused': '连接被拒绝',
  'send.cut': '连接被中断',
  'send.no-host': '找不到主机',
  'send.no-lookup': '无法解析主机名',
  'send.timed-out': '连接超时',
  'send.blocked-port': 'Node.js 不会向地址中的这个端口发送请求，请给服务器换一个端口',
  'send.not-sent': '请求未能发出',
  'send.with-code': '{cause}（{code}）',

  'send.status': 'HTTP {status}',
  'send.status-code': 'HTTP {status}，错误码 {code}',
  'send.with-words': '{cause}：{words}',
  'send.redirect': 'HTTP {status}：对方要求重定向，插件不会跟随',
  'send.no-receipt': 'HTTP {status}，但回应不像来自这个服务：请检查地址和格式',

  'send.unset': '{key} 指定的环境变量没有设置',
  'send.bad-address':
    'urlEnv 指定的环境变量有误：地址应以 http:// 或 https:// 开头，不含用户名和密码，且不超过 {most} 个字符',
  'send.long-secret': 'secretEnv 指定的环境变量有误：不能超过 {most} 个字符',
  'send.bad-token': '密钥里有令牌不能包含的字符',
  'send.no-secret': '{format} 的地址本身就是凭据，不需要密钥，请删除密钥',
  'send.bad-topic': '地址必须以主题名结尾：1 到 64 个字符，只能用 A-Z、a-z、0-9、- 和 _，后面不能有 /',
  'send.topic-slash': '主题名不能包含 /，消息发到了 / 之前的那个主题',
  'send.no-chat': 'Telegram 的地址必须以 /sendMessage?chat_id= 加上你的聊天 ID 结尾',

  'send.no-program': '找不到程序',
  'send.no-permission': '没有运行该程序的权限',
  'send.not-started': '程序未能启动',
  'send.keeper-killed': '看管程序的进程被终止，程序也随之结束',
  'send.signal': '程序被 {signal} 终止',
  'send.exit-code': '程序以退出码 {code} 结束',

  'send.down.not-ntfy': '只有 ntfy 能发送 down 事件，请把它从 events 中删除，或改用 notify.heartbeatUrl',
  'send.down.old-server': 'down 事件需要 ntfy 2.16 或更新的版本，且地址以主题名结尾',
  'send.down.quota': '今天的 ntfy 额度所剩不多，失联警报暂停，等额度恢复后再开启',
  'send.down.unsaved': '插件自身的状态无法保存，暂不设置失联警报',
  'down.heading': '{machine} 上的 DSH 失联了',
  'down.text':
    'profile {profile} 中还有任务没结束，但已经 {minutes} 分钟没有音讯。请确认这台机器已开机、没有休眠、网络正常，并且 DSH 正在运行。',
}
