import './jquery-global.ts';
import 'jquery-ui/dist/jquery-ui.js';
import 'jquery-ui/dist/themes/base/jquery-ui.css';
import { start } from '../app.tsx';
import { controlled, isoOf, mountReact, plugIn, ticked } from './shared.ts';

const { jQuery: $ } = window;
const row = ({ id, label }, input) => (
  <div>
    <label htmlFor={id} style={{ display: 'inline-block', width: '140px' }}>
      {label}
    </label>
    <span>{input}</span>
  </div>
);
const plugged = (attach) => (props) =>
  row(props, <input id={props.id} defaultValue={props.value} ref={plugIn((element) => attach($(element), props))} />);
const toggle = (props) => (
  <div>
    <label htmlFor={props.id}>{props.label}</label>
    <input type="checkbox" id={props.id} {...ticked(props)} ref={plugIn((element) => $(element).checkboxradio())} />
  </div>
);

start({
  mount: mountReact(),
  page: (body) => <div className="ui-widget">{body}</div>,
  text: (props) => row(props, <input id={props.id} {...controlled(props)} />),
  suggest: plugged((input, { options, onChange }) =>
    input.autocomplete({ source: options, select: (_, { item }) => onChange(item.value) }),
  ),
  date: plugged((input, { onChange }) =>
    input.datepicker().on('change', () => onChange(isoOf(input.datepicker('getDate')))),
  ),
  number: plugged((input, { onChange }) => input.spinner({ stop: () => onChange(input.val()) })),
  select: (props) =>
    row(
      props,
      <select ref={plugIn((element) => $(element).selectmenu({ change: () => props.onChange(element.value) }))}>
        {['', ...props.options].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>,
    ),
  switch: toggle,
  button: ({ label, onClick }) => (
    <button type="button" key={label} className="ui-button ui-widget ui-corner-all" onClick={onClick}>
      {label}
    </button>
  ),
  message: ({ text }) => (
    <p className="ui-state-highlight ui-corner-all" style={{ padding: '10px' }}>
      {text}
    </p>
  ),
});
