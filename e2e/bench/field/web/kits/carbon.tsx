import { Edit, Renew, Save } from '@carbon/icons-react';
import * as C from '@carbon/react';
import '@carbon/styles/css/styles.css';
import { start } from '../app.tsx';
import { controlled, isoOf, matching, mountReact } from './shared.ts';

const ICONS = { edit: Edit, refresh: Renew, save: Save };
const named = ({ id, label }) => ({ id, labelText: label });
const listed = ({ id, label, options }) => ({ id, titleText: label, items: options });
const date = (props) => (
  <C.DatePicker datePickerType="single" onChange={([day]) => props.onChange(isoOf(day))}>
    <C.DatePickerInput placeholder="mm/dd/yyyy" {...named(props)} />
  </C.DatePicker>
);

start({
  mount: mountReact(),
  page: (body) => body,
  text: (props) => <C.TextInput {...named(props)} {...controlled(props)} />,
  area: (props) => <C.TextArea rows={2} {...named(props)} {...controlled(props)} />,
  search: (props) => <C.Search labelText={props.label} placeholder={props.label} {...controlled(props)} />,
  select: (props) => (
    <C.Dropdown
      label="Choose an option"
      {...listed(props)}
      onChange={({ selectedItem }) => props.onChange(selectedItem)}
    />
  ),
  suggest: (props) => (
    <C.ComboBox
      {...listed(props)}
      shouldFilterItem={({ item, inputValue }) => matching(props, inputValue ?? '').includes(item)}
      onChange={({ selectedItem }) => props.onChange(selectedItem)}
    />
  ),
  date,
  number: ({ id, label, onChange }) => (
    <C.NumberInput id={id} label={label} defaultValue={1} onChange={(_, { value }) => onChange(String(value))} />
  ),
  check: (props) => (
    <C.Checkbox {...named(props)} checked={props.value} onChange={(_, { checked }) => props.onChange(checked)} />
  ),
  switch: (props) => <C.Toggle {...named(props)} toggled={props.value} onToggle={props.onChange} />,
  radio: ({ id, label, options, value, onChange }) => (
    <C.RadioButtonGroup name={id} legendText={label} valueSelected={value} onChange={onChange}>
      {options.map((option) => (
        <C.RadioButton key={option} id={option} labelText={option} value={option} />
      ))}
    </C.RadioButtonGroup>
  ),
  button: ({ label, primary, onClick }) => (
    <C.Button key={label} kind={primary ? 'primary' : 'secondary'} onClick={onClick}>
      {label}
    </C.Button>
  ),
  icon: ({ icon, onClick }) => (
    <C.Button kind="ghost" size="md" hasIconOnly iconDescription={icon} renderIcon={ICONS[icon]} onClick={onClick} />
  ),
  table: ({ columns, rows }) => (
    <C.Table>
      <C.TableHead>
        <C.TableRow>
          {columns.map((column) => (
            <C.TableHeader key={column}>{column}</C.TableHeader>
          ))}
        </C.TableRow>
      </C.TableHead>
      <C.TableBody>
        {rows.map((cells) => (
          <C.TableRow key={cells[0]}>
            {cells.map((cell, at) => (
              <C.TableCell key={at}>{cell}</C.TableCell>
            ))}
          </C.TableRow>
        ))}
      </C.TableBody>
    </C.Table>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <C.ComposedModal open onClose={onClose}>
      <C.ModalHeader title={title} />
      <C.ModalBody>{body}</C.ModalBody>
      <C.ModalFooter>{buttons}</C.ModalFooter>
    </C.ComposedModal>
  ),
  message: ({ text }) => <C.InlineNotification kind="success" lowContrast title={text} />,
});
