import { headAndBody } from './plain-table.tsx';
import { controlled, mountReact, ticked } from './shared.ts';

const row = ({ id, label }, input) => (
  <div className="field-row">
    <label htmlFor={id} style={{ width: '110px' }}>
      {label}:
    </label>
    {input}
  </div>
);
const input = (type) => (props) =>
  row(props, <input id={props.id} type={type} style={{ width: '240px' }} {...controlled(props)} />);
const toggle = (id, label, more) => (
  <div className="field-row" key={id}>
    <input id={id} {...more} />
    <label htmlFor={id}>{label}</label>
  </div>
);
const frame = (title, body, style) => (
  <div className="window active" style={style}>
    <div className="title-bar">
      <div className="title-bar-text">{title}</div>
    </div>
    <div className="window-body has-space">{body}</div>
  </div>
);

/** The markup that 98.css and 7.css share. */
export const classic = {
  mount: mountReact(),
  page: (body) => frame('Back office', body, { minHeight: '94vh', margin: '6px' }),
  text: input('text'),
  number: input('number'),
  day: input('date'),
  area: (props) => row(props, <textarea id={props.id} rows={3} style={{ width: '240px' }} {...controlled(props)} />),
  search: (props) => row(props, <input type="text" {...controlled(props)} />),
  select: (props) =>
    row(
      props,
      <select id={props.id} style={{ width: '240px' }} {...controlled(props)}>
        {['', ...props.options].map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>,
    ),
  check: (props) => toggle(props.id, props.label, { type: 'checkbox', ...ticked(props) }),
  radio: (props) => (
    <fieldset>
      <legend>{props.label}</legend>
      {props.options.map((option) =>
        toggle(option, option, {
          type: 'radio',
          checked: props.value === option,
          onChange: () => props.onChange(option),
        }),
      )}
    </fieldset>
  ),
  button: ({ label, onClick }) => (
    <button type="button" key={label} onClick={onClick}>
      {label}
    </button>
  ),
  link: ({ label, onClick }) => (
    <a href="#row" onClick={onClick}>
      {label}
    </a>
  ),
  table: (table) => <table style={{ width: '760px' }}>{headAndBody(table)}</table>,
  dialog: ({ title, body, buttons }) =>
    frame(
      title,
      <div>
        {body}
        <section className="field-row" style={{ justifyContent: 'flex-end' }}>
          {buttons}
        </section>
      </div>,
      { position: 'fixed', left: '280px', top: '110px', width: '440px' },
    ),
  message: ({ text }) => <p>{text}</p>,
};
