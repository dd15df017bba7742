import * as F from '@fluentui/react-components';
import { start } from '../app.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const field = ({ label }, input) => <F.Field label={label}>{input}</F.Field>;
const row = (Cell) => (cells) => (
  <F.TableRow key={cells[0]}>
    {cells.map((cell, at) => (
      <Cell key={at}>{cell}</Cell>
    ))}
  </F.TableRow>
);

start({
  mount: mountReact(),
  page: (body) => <F.FluentProvider theme={F.webLightTheme}>{body}</F.FluentProvider>,
  text: (props) => field(props, <F.Input {...controlled(props)} />),
  area: (props) => field(props, <F.Textarea {...controlled(props)} />),
  search: (props) => <F.Input placeholder={props.label} {...controlled(props)} />,
  select: (props) =>
    field(
      props,
      <F.Dropdown value={props.value} onOptionSelect={(_, { optionValue }) => props.onChange(optionValue)}>
        {props.options.map((option) => (
          <F.Option key={option}>{option}</F.Option>
        ))}
      </F.Dropdown>,
    ),
  check: (props) => <F.Checkbox label={props.label} {...ticked(props)} />,
  switch: (props) => <F.Switch label={props.label} {...ticked(props)} />,
  radio: (props) =>
    field(
      props,
      <F.RadioGroup value={props.value} onChange={(_, { value }) => props.onChange(value)}>
        {props.options.map((option) => (
          <F.Radio key={option} value={option} label={option} />
        ))}
      </F.RadioGroup>,
    ),
  button: ({ label, primary, onClick }) => (
    <F.Button key={label} appearance={primary ? 'primary' : 'secondary'} onClick={onClick}>
      {label}
    </F.Button>
  ),
  link: ({ label, onClick }) => <F.Link onClick={onClick}>{label}</F.Link>,
  tabs: ({ parts, active, onChange }) => (
    <div>
      <F.TabList selectedValue={active} onTabSelect={(_, { value }) => onChange(value)}>
        {parts.map(({ title }, at) => (
          <F.Tab key={title} value={at} content={{ children: title }} />
        ))}
      </F.TabList>
      {parts[active].body}
    </div>
  ),
  table: ({ columns, rows }) => (
    <F.Table>
      <F.TableHeader>{row(F.TableHeaderCell)(columns)}</F.TableHeader>
      <F.TableBody>{rows.map(row(F.TableCell))}</F.TableBody>
    </F.Table>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <F.Dialog open onOpenChange={onClose}>
      <F.DialogSurface>
        <F.DialogBody>
          <F.DialogTitle>{title}</F.DialogTitle>
          <F.DialogContent>{body}</F.DialogContent>
          <F.DialogActions>{buttons}</F.DialogActions>
        </F.DialogBody>
      </F.DialogSurface>
    </F.Dialog>
  ),
  message: ({ text }) => (
    <F.MessageBar intent="success">
      <F.MessageBarBody>{text}</F.MessageBarBody>
    </F.MessageBar>
  ),
});
