import '@mdi/font/css/materialdesignicons.css';
import { createVuetify } from 'vuetify';
import * as V from 'vuetify/components';
import { VDateInput } from 'vuetify/labs/VDateInput';
import 'vuetify/dist/vuetify.css';
import { start } from '../app.tsx';
import { headAndBody } from './plain-table.tsx';
import { bound, dateOf, isoOf, mountVue } from './shared.ts';

const ICONS = { edit: 'mdi-pencil', refresh: 'mdi-refresh', save: 'mdi-content-save' };
const named = (props) => ({ label: props.label, hideDetails: true, ...bound(props) });
const listed = (props) => ({ ...named({ ...props, value: props.value || null }), items: props.options });

start({
  mount: mountVue(createVuetify()),
  page: (body) => <V.VApp>{body}</V.VApp>,
  text: (props) => <V.VTextField clearable {...named(props)} />,
  area: (props) => <V.VTextarea rows={2} {...named(props)} />,
  search: (props) => <V.VTextField prependInnerIcon="mdi-magnify" {...named(props)} />,
  select: (props) => <V.VSelect {...listed(props)} />,
  tags: (props) => <V.VSelect multiple chips {...listed(props)} />,
  suggest: (props) => <V.VAutocomplete {...listed(props)} />,
  date: (props) => (
    <VDateInput {...named({ ...props, value: dateOf(props.value), onChange: (date) => props.onChange(isoOf(date)) })} />
  ),
  number: (props) => (
    <V.VNumberInput
      {...named({ ...props, value: Number(props.value), onChange: (value) => props.onChange(String(value)) })}
    />
  ),
  check: (props) => <V.VCheckbox {...named(props)} />,
  switch: (props) => <V.VSwitch color="primary" {...named(props)} />,
  radio: (props) => (
    <V.VRadioGroup inline {...named(props)}>
      {props.options.map((option) => (
        <V.VRadio label={option} value={option} />
      ))}
    </V.VRadioGroup>
  ),
  button: ({ label, primary, onClick }) => (
    <V.VBtn color={primary ? 'primary' : undefined} text={label} onClick={onClick} />
  ),
  icon: ({ icon, onClick }) => <V.VBtn variant="text" icon={ICONS[icon]} onClick={onClick} />,
  accordion: ({ parts, active, onChange }) => (
    <V.VExpansionPanels {...bound({ value: active, onChange })}>
      {parts.map(({ title, body }) => (
        <V.VExpansionPanel title={title}>{{ text: () => body }}</V.VExpansionPanel>
      ))}
    </V.VExpansionPanels>
  ),
  table: (table) => <V.VTable>{headAndBody(table)}</V.VTable>,
  dialog: ({ title, body, buttons, onClose }) => (
    <V.VDialog width={560} {...bound({ value: true, onChange: onClose })}>
      <V.VCard title={title}>{{ text: () => body, actions: () => buttons }}</V.VCard>
    </V.VDialog>
  ),
  message: ({ text, onClose }) => <V.VSnackbar text={text} {...bound({ value: true, onChange: onClose })} />,
});
