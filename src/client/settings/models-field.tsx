/** The fallback models, one menu each, and a last menu that adds another. */
import type { ReactNode } from 'react'
import { pressable } from '../hooks.ts'
import { Icon } from '../icons.tsx'
import { MODELS as NAME, shownValue } from './draft.ts'
import { Clash, described, type FieldProps, focusOn, idOf, Notes, Origin } from './field-parts.tsx'

const rowName = (index: number): string => (index === 0 ? NAME : `${NAME}-${index}`)

export function ModelsField(props: FieldProps): ReactNode {
  const { t, editor, view, draft, refused } = props
  const chosen = shownValue(view, draft, NAME)
  // A saved model that the host has dropped stays on offer, so that a slip of the menu does not lose it.
  const known = [...new Set([...view.models, ...view.fields[NAME].value, ...chosen])]
  const free = known.filter((model) => !chosen.includes(model))

  function splice(index: number, count: number, ...models: string[]): void {
    editor.edit(NAME, { [NAME]: [...chosen.slice(0, index), ...models, ...chosen.slice(index + count)] })
    focusOn(rowName(index))
  }
  function row(model: string, index: number): ReactNode {
    const button = (action: 'up' | 'remove', press: () => void): ReactNode => (
      <button {...pressable(press)} aria-label={t('row.action', { action: t(`card.${action}`), title: model })}>
        <Icon name={action === 'up' ? 'up' : 'close'} />
      </button>
    )
    return (
      // By place, so that the menu that adds a model becomes its row and keeps the focus.
      <div className="autoresume-line" key={index}>
        <select
          {...described(NAME, refused)}
          id={idOf(rowName(index))}
          aria-label={model ? t('card.model', { place: index + 1 }) : t('card.add-model')}
          value={model}
          onChange={({ target }) => splice(index, 1, target.value)}
        >
          {!model && <option value="">{t(free.length > 0 ? 'card.add-model' : 'card.no-model')}</option>}
          {known
            .filter((each) => each === model || free.includes(each))
            .map((each) => (
              <option key={each} value={each}>
                {view.models.includes(each) ? each : t('card.unlisted', { model: each })}
              </option>
            ))}
        </select>
        {model && index > 0 && button('up', () => splice(index - 1, 2, model, ...chosen.slice(index - 1, index)))}
        {model && button('remove', () => splice(index, 1))}
      </div>
    )
  }
  return (
    <div className="autoresume-field" data-field={NAME} role="group" aria-labelledby={idOf('models-title')}>
      <b id={idOf('models-title')}>{t(`card.${NAME}`)}</b>
      {[...chosen, ''].map(row)}
      <Notes name={NAME} fix={refused.includes(NAME) && t(`card.${NAME}.fix`)}>
        {t(`card.${NAME}.hint`)}
      </Notes>
      <Clash {...props} name={NAME} />
      <Origin {...props} name={NAME} />
    </div>
  )
}
