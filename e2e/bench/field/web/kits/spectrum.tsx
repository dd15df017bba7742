import * as S from '@adobe/react-spectrum';
import { start } from '../app.tsx';
import { mountReact } from './shared.ts';

const valued = ({ label, value, onChange }) => ({ label, value, onChange });
const ticked = ({ label, value, onChange }) => ({ children: label, isSelected: value, onChange });
const listed = ({ label, options, onChange }) => ({
  label,
  onSelectionChange: onChange,
  children: options.map((option) => <S.Item key={option}>{option}</S.Item>),
});

start({
  mount: mountReact(),
  page: (body) => (
    <S.Provider theme={S.defaultTheme} colorScheme="light" minHeight="100vh">
      {body}
    </S.Provider>
  ),
  text: (props) => <S.TextField {...valued(props)} />,
  area: (props) => <S.TextArea {...valued(props)} />,
  search: (props) => <S.TextField {...valued(props)} />,
  number: (props) => (
    <S.NumberField label={props.label} defaultValue={1} onChange={(value) => props.onChange(String(value))} />
  ),
  select: (props) => <S.Picker {...listed(props)} />,
  suggest: (props) => <S.ComboBox {...listed(props)} />,
  date: (props) => (
    <S.DatePicker shouldForceLeadingZeros label={props.label} onChange={(day) => props.onChange(day?.toString())} />
  ),
  check: (props) => <S.Checkbox {...ticked(props)} />,
  switch: (props) => <S.Switch {...ticked(props)} />,
  radio: (props) => (
    <S.RadioGroup orientation="horizontal" {...valued(props)}>
      {props.options.map((option) => (
        <S.Radio key={option} value={option}>
          {option}
        </S.Radio>
      ))}
    </S.RadioGroup>
  ),
  button: ({ label, primary, onClick }) => (
    <S.Button key={label} variant={primary ? 'accent' : 'secondary'} onPress={onClick}>
      {label}
    </S.Button>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <S.DialogContainer onDismiss={onClose}>
      <S.Dialog>
        <S.Heading>{title}</S.Heading>
        <S.Divider />
        <S.Content>{body}</S.Content>
        <S.ButtonGroup>{buttons}</S.ButtonGroup>
      </S.Dialog>
    </S.DialogContainer>
  ),
  message: ({ text }) => (
    <S.InlineAlert variant="positive">
      <S.Heading>{text}</S.Heading>
    </S.InlineAlert>
  ),
});
