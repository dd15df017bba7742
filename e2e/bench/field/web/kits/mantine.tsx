import * as M from '@mantine/core';
import '@mantine/core/styles.css';
import { DatePickerInput } from '@mantine/dates';
import '@mantine/dates/styles.css';
import { start } from '../app.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const valued = ({ label, value, onChange }) => ({ label, value: value || null, onChange });

start({
  mount: mountReact(),
  page: (body) => <M.MantineProvider>{body}</M.MantineProvider>,
  text: (props) => <M.TextInput label={props.label} {...controlled(props)} />,
  search: (props) => <M.TextInput placeholder={props.label} {...controlled(props)} />,
  number: (props) => <M.NumberInput {...valued(props)} onChange={(value) => props.onChange(String(value))} />,
  select: (props) => <M.Select placeholder="Pick one" data={props.options} {...valued(props)} />,
  suggest: (props) => <M.Select searchable data={props.options} {...valued(props)} />,
  tags: (props) => <M.MultiSelect data={props.options} {...valued(props)} />,
  date: (props) => <DatePickerInput placeholder="Pick a date" {...valued(props)} />,
  check: (props) => <M.Checkbox label={props.label} {...ticked(props)} />,
  switch: (props) => <M.Switch label={props.label} {...ticked(props)} />,
  radio: (props) => (
    <M.Radio.Group {...valued(props)}>
      <M.Group mt="xs">
        {props.options.map((option) => (
          <M.Radio key={option} value={option} label={option} />
        ))}
      </M.Group>
    </M.Radio.Group>
  ),
  button: ({ label, primary, onClick }) => (
    <M.Button key={label} variant={primary ? 'filled' : 'default'} onClick={onClick}>
      {label}
    </M.Button>
  ),
  link: ({ label, onClick }) => (
    <M.Anchor size="sm" onClick={onClick}>
      {label}
    </M.Anchor>
  ),
  tabs: ({ parts, active, onChange }) => (
    <M.Tabs value={String(active)} onChange={(at) => onChange(Number(at))}>
      <M.Tabs.List>
        {parts.map(({ title }, at) => (
          <M.Tabs.Tab key={title} value={String(at)}>
            {title}
          </M.Tabs.Tab>
        ))}
      </M.Tabs.List>
      {parts[active].body}
    </M.Tabs>
  ),
  table: ({ columns, rows }) => <M.Table data={{ head: columns, body: rows }} />,
  dialog: ({ title, body, buttons, onClose }) => (
    <M.Modal opened title={title} onClose={onClose}>
      {body}
      <M.Group justify="flex-end">{buttons}</M.Group>
    </M.Modal>
  ),
  message: ({ text }) => (
    <M.Alert color="green" mb="md">
      {text}
    </M.Alert>
  ),
});
