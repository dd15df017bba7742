import '@quasar/extras/material-icons/material-icons.css';
import '@quasar/extras/roboto-font/roboto-font.css';
import * as Q from 'quasar';
import 'quasar/dist/quasar.css';
import { ref } from 'vue';
import { start } from '../app.tsx';
import { bound, matching, mountVue } from './shared.ts';

const named = (props) => ({ label: props.label, ...bound(props) });
const typed = ref('');
const calendar = ref(false);

start({
  mount: mountVue(Q.Quasar, { plugins: { Notify: Q.Notify } }),
  page: (body) => body,
  text: (props) => <Q.QInput {...named(props)} />,
  search: (props) => <Q.QInput outlined dense {...named(props)} />,
  number: (props) => <Q.QInput type="number" {...named(props)} />,
  select: (props) => <Q.QSelect options={props.options} {...named(props)} />,
  tags: (props) => <Q.QSelect multiple useChips options={props.options} {...named(props)} />,
  suggest: (props) => (
    <Q.QSelect
      useInput
      fillInput
      hideSelected
      options={matching(props, typed.value)}
      onFilter={(text, update) => update(() => ((typed.value = text), props.onChange(props.value)))}
      {...named(props)}
    />
  ),
  date: (props) => (
    <Q.QInput mask="####-##-##" {...named(props)}>
      {{
        append: () => (
          <Q.QIcon name="event" class="cursor-pointer">
            <Q.QPopupProxy {...bound({ value: calendar.value, onChange: (isOpen) => (calendar.value = isOpen) })}>
              <Q.QDate
                minimal
                mask="YYYY-MM-DD"
                {...bound({
                  value: props.value || null,
                  onChange: (day) => ((calendar.value = false), props.onChange(day)),
                })}
              />
            </Q.QPopupProxy>
          </Q.QIcon>
        ),
      }}
    </Q.QInput>
  ),
  check: (props) => <Q.QCheckbox {...named(props)} />,
  switch: (props) => <Q.QToggle {...named(props)} />,
  button: ({ label, primary, onClick }) => <Q.QBtn label={label} color="primary" flat={!primary} onClick={onClick} />,
  menu: ({ items, onPick }) => (
    <Q.QBtn flat round dense icon="more_vert">
      <Q.QMenu autoClose>
        <Q.QList>
          {items.map((item) => (
            <Q.QItem clickable onClick={() => onPick(item)}>
              <Q.QItemSection>{item}</Q.QItemSection>
            </Q.QItem>
          ))}
        </Q.QList>
      </Q.QMenu>
    </Q.QBtn>
  ),
  tabs: ({ parts, active, onChange }) => (
    <div>
      <Q.QTabs align="left" {...bound({ value: active, onChange })}>
        {parts.map(({ title }, at) => (
          <Q.QTab name={at} label={title} />
        ))}
      </Q.QTabs>
      {parts[active].body}
    </div>
  ),
  table: ({ columns, rows }) => (
    <Q.QMarkupTable>
      <thead>
        <tr>
          {columns.map((column) => (
            <th class="text-left">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr key={cells[0]}>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </Q.QMarkupTable>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <Q.QDialog modelValue onUpdate:modelValue={onClose}>
      <Q.QCard style={{ width: '520px' }}>
        <Q.QCardSection class="text-h6">{title}</Q.QCardSection>
        <Q.QCardSection>{body}</Q.QCardSection>
        <Q.QCardActions align="right">{buttons}</Q.QCardActions>
      </Q.QCard>
    </Q.QDialog>
  ),
  notify: (message) => Q.Notify.create({ message, type: 'positive' }),
});
