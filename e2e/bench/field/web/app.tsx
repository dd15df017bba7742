/** Runs in the page: one business screen, drawn with a library's own components. It posts what it stores. */
export function start(ui) {
  const spec = window.SPEC;
  const initial = (controls) =>
    Object.fromEntries(controls.map(({ label, value, kind }) => [label, value ?? EMPTY[kind] ?? '']));
  const controls = spec.sections.flatMap((section) => section.controls);
  const state = { values: initial(controls), section: 0, query: '', sought: '', serial: 1040, saves: 0 };
  const set = (change) => ui.mount(view(Object.assign(state, change)));
  const EMPTY_FORM = () => initial(controls);

  async function store() {
    const { row, values } = state;
    const given = Object.entries(values).filter(([, value]) => value !== '' && value !== false && value?.length !== 0);
    const body = JSON.stringify({ ...(row && { row: row[0] }), ...Object.fromEntries(given) });
    await fetch('/store', { method: 'POST', body });
    const message = spec.message.replace('#', row?.[0] ?? ++state.serial);
    spec.list?.columns.forEach((column, at) => column in values && (row[at] = values[column]));
    set({ values: EMPTY_FORM(), row: undefined, asks: false, section: 0, saves: state.saves + 1, message });
    ui.notify?.(message);
  }

  const submit = () => (spec.confirm ? set({ asks: true }) : store());
  const button = (label, onClick, primary) => ui.button({ label, onClick, primary });
  const control = (props) => (
    <div key={`${props.label} ${state.saves}`} data-control={props.label} style={{ margin: '0 0 18px' }}>
      {ui[props.kind]({
        ...props,
        id: props.label.replace(/\W/g, ''),
        value: state.values[props.label],
        onChange: (value) => set({ values: { ...state.values, [props.label]: value ?? '' } }),
      })}
    </div>
  );
  const row = (...children) => <div style={{ display: 'flex', gap: '10px', alignItems: 'center' }}>{...children}</div>;
  const form = (onEnter, ...children) => (
    <form
      onSubmit={(event) => (event.preventDefault(), onEnter())}
      style={{ maxWidth: '520px' }}
      autoComplete="off"
      autocomplete="off"
    >
      {...children}
      <input type="submit" hidden style={{ display: 'none' }} />
    </form>
  );

  function formScreen({ section }) {
    const { sections, layout } = spec;
    const parts = sections.map(({ title, controls: own }) => ({
      title,
      body: <div style={{ paddingTop: '14px' }}>{own.map(control)}</div>,
    }));
    const onChange = (at) => set({ section: at });
    const isLast = layout !== 'steps' || section === sections.length - 1;
    const body = ui[layout]?.({ parts, active: section, onChange }) ?? (
      <div>
        {(layout === 'steps' ? [parts[section]] : parts).map(({ title, body: own }) => (
          <div key={title}>
            {title && <h4 style={{ margin: '12px 0 0', fontSize: '18px', fontWeight: 600 }}>{title}</h4>}
            {own}
          </div>
        ))}
      </div>
    );
    const buttons = row(
      isLast ? button(spec.submit, submit, true) : button('Next', () => onChange(section + 1), true),
      button('Cancel', () => set({ values: EMPTY_FORM(), saves: state.saves + 1 })),
    );
    return form(
      () => spec.enterSubmits && submit(),
      body,
      <div style={{ marginTop: '18px' }}>{spec.icon ? null : buttons}</div>,
    );
  }

  function listScreen({ query, sought }) {
    const { columns, rows, action, as } = spec.list;
    const open = (cells) => () => {
      const own = columns.flatMap((column, at) => (column in state.values ? [[column, cells[at]]] : []));
      set({ row: cells, values: { ...EMPTY_FORM(), ...Object.fromEntries(own) }, saves: state.saves + 1 });
    };
    const opener = (cells) => (
      <span data-opens={cells[0]}>
        {as === 'menu'
          ? ui.menu({ items: ['View history', action, 'Archive'], onPick: (item) => item === action && open(cells)() })
          : ui[as]({ label: action, icon: 'edit', onClick: open(cells) })}
      </span>
    );
    const shown = rows.filter((cells) => cells.join(' ').toLowerCase().includes(sought.toLowerCase()));
    const search = ui.search({
      label: spec.list.search,
      value: query,
      onChange: (value) => set({ query: value ?? '' }),
    });
    const seek = () => set({ sought: state.query });
    return (
      <div>
        {form(
          seek,
          row(
            <div data-control={spec.list.search} style={{ width: '280px' }}>
              {search}
            </div>,
            button('Search', seek),
          ),
        )}
        <div style={{ marginTop: '16px' }}>
          {ui.table({ columns: [...columns, 'Actions'], rows: shown.map((cells) => [...cells, opener(cells)]) })}
        </div>
      </div>
    );
  }

  function dialog({ row: cells, asks }) {
    const close = () => set(asks ? { asks: false } : { row: undefined });
    const body = asks ? (
      <p>{spec.confirm}</p>
    ) : (
      cells && form(submit, <div style={{ paddingTop: '8px' }}>{controls.map(control)}</div>)
    );
    const buttons = [
      button(asks ? 'No' : 'Cancel', close),
      button(asks ? 'Yes' : spec.submit, asks ? store : submit, true),
    ];
    return (
      body &&
      ui.dialog({ title: asks ? 'Please confirm' : `${spec.list.action} ${cells[0]}`, body, buttons, onClose: close })
    );
  }

  function view(now) {
    const tools = spec.icon
      ? ['refresh', 'save'].map((icon) => (
          <span key={icon} data-tool={icon}>
            {ui.icon({ icon, onClick: () => icon === 'save' && submit() })}
          </span>
        ))
      : [];
    return ui.page(
      <div style={{ padding: '16px 28px 40px' }}>
        <div style={{ display: 'flex', alignItems: 'center', gap: '6px', marginBottom: '12px' }}>
          <h3 style={{ flex: 1, margin: 0, fontSize: '22px' }}>{spec.title}</h3>
          {tools}
        </div>
        {now.message && ui.message?.({ text: now.message, onClose: () => set({ message: undefined }) })}
        {spec.list ? listScreen(now) : formScreen(now)}
        {dialog(now)}
      </div>,
    );
  }

  set({});
}

const EMPTY = { check: false, switch: false, tags: [] };
