/** Runs in the page, and lists what it draws in CSS pixels. `parts` has a selector for each role. */
globalThis.readPage = (parts) => {
  const TOGGLES = ['checkbox', 'radio', 'switch'];
  const WORDED = ['tab', 'menu-item', 'list-item', 'tree-node', 'button', 'link', 'header', 'cell'];
  const all = (selector) => (selector ? [...document.querySelectorAll(selector)] : []);
  const plain = ({ x, y, width, height }) => ({ x, y, width, height });
  const isShown = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const layers = [...all(parts.dialog), ...all(parts.menu), ...all(parts.message)].filter(isShown);
  const found = [];
  const add = (node, role, more, box = node.getBoundingClientRect()) => {
    const layer = layers.findIndex((one) => one.contains(node));
    if (isShown(node) && box.width > 2 && box.height > 2)
      found.push({ role, box: plain(box), label: '', layer, ...more });
  };

  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: node } = walker.currentNode;
    if (!/[^\s\u200b]/.test(data) || !isShown(node) || node.closest('legend span, textarea, select')) continue;
    const range = document.createRange();
    range.setStart(walker.currentNode, data.search(/\S/));
    range.setEnd(walker.currentNode, data.trimEnd().length);
    texts.push({ node, text: data.trim(), box: range.getBoundingClientRect() });
  }

  const taken = new Set();
  const labels = new Set();
  for (const wrapper of all('[data-control]')) {
    const { role, ...key } = JSON.parse(wrapper.dataset.control);
    const label = key.label && texts.find(({ node, text }) => wrapper.contains(node) && text.startsWith(key.label));
    const node = (!TOGGLES.includes(role) && wrapper.querySelector(parts[role])) || wrapper;
    const input = wrapper.querySelector('input[type=text]');
    if (input?.scrollWidth > input?.clientWidth + 1) key.state = { truncated: true };
    add(node, role, { ...key, labelBox: label ? plain(label.box) : undefined });
    labels.add(label);
    taken.add(node);
  }
  for (const role of WORDED) {
    for (const node of all(parts[role])) {
      if ([...taken].some((other) => other.contains(node))) continue;
      const words = node.innerText.trim().replace(/\s+/g, ' ');
      const state = node.disabled ? { disabled: true } : undefined;
      if (role === 'cell') add(node, role, { value: words });
      else add(node, role === 'button' && !words ? 'icon' : role, { label: words, state });
      taken.add(node);
    }
  }
  for (const role of ['table', 'list', 'tree', 'dialog']) for (const node of all(parts[role])) add(node, role);
  for (const node of all(parts.message)) add(node, 'message', { label: node.innerText.trim() });
  for (const one of texts) {
    if (labels.has(one) || ![...taken].some((other) => other.contains(one.node)))
      add(one.node, 'text', { label: one.text }, one.box);
  }
  return {
    found,
    layers: layers.map((node) => ({ box: plain(node.getBoundingClientRect()), modal: node.matches(parts.dialog) })),
  };
};

/** For our own plain pages, whose controls carry the sentence that should find them in `data-step`. */
globalThis.readSteps = () => {
  for (const node of document.querySelectorAll('input, select, textarea')) {
    const byType = {
      checkbox: 'checkbox',
      radio: 'radio',
      'select-one': 'dropdown',
      textarea: 'text-area',
      submit: 'button',
      button: 'button',
    };
    const role = byType[node.type] ?? 'field';
    const held = role === 'checkbox' || role === 'radio' ? { state: { checked: node.checked } } : { value: node.value };
    node.dataset.control = JSON.stringify({ role, label: /"(.*?)"/.exec(node.dataset.step)?.[1] ?? '', ...held });
  }
  const roleOf = (node) =>
    node.dataset.control
      ? JSON.parse(node.dataset.control).role
      : ({ BUTTON: 'button', A: 'link', TD: 'cell' }[node.tagName] ?? 'text');
  const asked = [...document.querySelectorAll('[data-step]')].map((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    const { step, checked, disabled, text } = node.dataset;
    const states = { text, checked: checked && checked === 'true', disabled: Boolean(disabled) };
    return { step, role: roleOf(node), kind: 'drawn', right: [{ x, y, width, height }], ...states };
  });
  const decoys = [...document.querySelectorAll('[data-decoy]')].map(({ dataset: { decoy: step } }) => {
    const role =
      { Type: 'field', Check: 'checkbox', Select: 'dropdown', Remember: 'cell' }[step.split(' ')[0]] ?? 'button';
    return { step, role, kind: 'decoy', right: [] };
  });
  return [...asked, ...decoys];
};
