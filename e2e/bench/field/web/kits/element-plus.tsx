import { Edit, MoreFilled, Refresh, Select } from '@element-plus/icons-vue';
import * as El from 'element-plus';
import 'element-plus/dist/index.css';
import { start } from '../app.tsx';
import { bound, matching, mountVue } from './shared.ts';

const ICONS = { edit: Edit, refresh: Refresh, save: Select };
const item = ({ label }, input) => (
  <El.ElFormItem label={label} labelWidth={140}>
    {input}
  </El.ElFormItem>
);
const options = (props) => props.options.map((option) => <El.ElOption value={option} />);

start({
  mount: mountVue(El.default),
  page: (body) => <div style={{ font: '14px sans-serif' }}>{body}</div>,
  text: (props) => item(props, <El.ElInput clearable {...bound(props)} />),
  area: (props) => item(props, <El.ElInput type="textarea" {...bound(props)} />),
  search: (props) => <El.ElInput clearable placeholder={props.label} {...bound(props)} />,
  select: (props) => item(props, <El.ElSelect {...bound(props)}>{options(props)}</El.ElSelect>),
  tags: (props) =>
    item(
      props,
      <El.ElSelect multiple {...bound(props)}>
        {options(props)}
      </El.ElSelect>,
    ),
  suggest: (props) =>
    item(
      props,
      <El.ElAutocomplete
        clearable
        fetchSuggestions={(typed, give) => give(matching(props, typed).map((value) => ({ value })))}
        {...bound(props)}
      />,
    ),
  date: (props) => item(props, <El.ElDatePicker valueFormat="YYYY-MM-DD" {...bound(props)} />),
  number: (props) =>
    item(
      props,
      <El.ElInputNumber
        min={1}
        modelValue={Number(props.value)}
        onUpdate:modelValue={(value) => props.onChange(String(value))}
      />,
    ),
  check: (props) => item({ label: '' }, <El.ElCheckbox label={props.label} {...bound(props)} />),
  switch: (props) => item(props, <El.ElSwitch {...bound(props)} />),
  radio: (props) =>
    item(
      props,
      <El.ElRadioGroup {...bound(props)}>
        {props.options.map((option) => (
          <El.ElRadio value={option}>{option}</El.ElRadio>
        ))}
      </El.ElRadioGroup>,
    ),
  button: ({ label, primary, onClick }) => (
    <El.ElButton type={primary ? 'primary' : ''} onClick={onClick}>
      {label}
    </El.ElButton>
  ),
  link: ({ label, onClick }) => (
    <El.ElButton link type="primary" onClick={onClick}>
      {label}
    </El.ElButton>
  ),
  icon: ({ icon, onClick }) => <El.ElButton circle icon={ICONS[icon]} onClick={onClick} />,
  menu: ({ items, onPick }) => (
    <El.ElDropdown trigger="click" onCommand={onPick}>
      {{
        default: () => <El.ElButton text icon={MoreFilled} />,
        dropdown: () => (
          <El.ElDropdownMenu>
            {items.map((one) => (
              <El.ElDropdownItem command={one}>{one}</El.ElDropdownItem>
            ))}
          </El.ElDropdownMenu>
        ),
      }}
    </El.ElDropdown>
  ),
  tabs: ({ parts, active, onChange }) => (
    <El.ElTabs {...bound({ value: active, onChange })}>
      {parts.map(({ title, body }, at) => (
        <El.ElTabPane label={title} name={at}>
          {body}
        </El.ElTabPane>
      ))}
    </El.ElTabs>
  ),
  table: ({ columns, rows }) => (
    <El.ElTable data={rows.map((cells) => ({ cells }))}>
      {columns.map((column, at) => (
        <El.ElTableColumn label={column}>{{ default: ({ row }) => row.cells?.[at] }}</El.ElTableColumn>
      ))}
    </El.ElTable>
  ),
  dialog: ({ title, body, buttons, onClose }) => (
    <El.ElDialog modelValue title={title} width={560} onClose={onClose}>
      {{ default: () => body, footer: () => buttons }}
    </El.ElDialog>
  ),
  notify: (text) => El.ElMessage.success(text),
});
