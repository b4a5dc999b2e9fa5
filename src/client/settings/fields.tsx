/** The fields that hold one value. */
import type { ReactNode } from 'react'
import { shownValue } from './draft.ts'
import { Clash, described, type FieldProps, idOf, inWords, Notes, Origin } from './field-parts.tsx'

export function SwitchField(
  props: FieldProps & { name: 'enabled' | 'nudge.openTodos' | 'nudge.announcedStep' | 'loopBrake' },
): ReactNode {
  const { t, editor, view, draft, refused, name } = props
  const isOn = shownValue(view, draft, name)
  return (
    <div className="autoresume-field" data-field={name}>
      <button
        {...described(name, refused)}
        type="button"
        className="autoresume-switch"
        role="switch"
        aria-checked={isOn}
        onClick={() => editor.edit(name, { [name]: !isOn })}
      >
        {t(`card.${name}`)}
      </button>
      <Notes name={name}>{t(`card.${name}.hint`)}</Notes>
      <Clash {...props} />
      <Origin {...props} />
    </div>
  )
}

export function TextField(props: FieldProps & { name: 'promptText' | 'maxWaitMs' | 'maxTokensPerPrompt' }): ReactNode {
  const { t, editor, view, draft, refused, name } = props
  // An input would drop the line breaks of a prompt from the patch.
  const Control = name === 'promptText' ? 'textarea' : 'input'
  const { value, beneath = { value } } = view.fields[name]
  const [shown, saved] = [shownValue(view, draft, name), [value, beneath.value]]
  function type(text: string): void {
    editor.edit(name, { [name]: saved.find((each) => inWords(t, name, each) === text) ?? text })
  }
  return (
    <div className="autoresume-field" data-field={name}>
      <label htmlFor={idOf(name)}>{t(`card.${name}`)}</label>
      <Control
        {...described(name, refused)}
        autoComplete="off"
        value={saved.includes(shown) ? inWords(t, name, shown) : shown}
        onChange={({ target }) => type(target.value)}
      />
      <Notes name={name} fix={refused.includes(name) && t(`card.${name}.fix`)}>
        {t(`card.${name}.hint`)}
      </Notes>
      <Clash {...props} />
      <Origin {...props} />
    </div>
  )
}
