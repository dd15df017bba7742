import dayjs from 'dayjs';
import { createRoot } from 'react-dom/client';
import { flushSync } from 'react-dom';
import { createApp, shallowRef } from 'vue';

export function mountVue(...plugin) {
  const tree = shallowRef();
  const app = createApp({ render: () => tree.value });
  (plugin.length > 0 ? app.use(...plugin) : app).mount('#app');
  return (view) => (tree.value = view);
}

export function mountReact() {
  const root = createRoot(document.getElementById('app'));
  return (view) => flushSync(() => root.render(view));
}

export const bound = ({ value, onChange }) => ({ modelValue: value, 'onUpdate:modelValue': onChange });

/** For an input whose change event holds the value. */
export const controlled = ({ value, onChange }) => ({ value, onChange: (event) => onChange(event.target.value) });
export const ticked = ({ value, onChange }) => ({
  checked: value,
  onChange: (event) => onChange(event.target.checked),
});

export const matching = ({ options }, typed) =>
  options.filter((option) => option.toLowerCase().includes(typed.toLowerCase()));

export const isoOf = (date) => (date && dayjs(date).isValid() ? dayjs(date).format('YYYY-MM-DD') : '');
export const dateOf = (iso) => (iso ? dayjs(iso).toDate() : null);

/** A ref that hands its element to a plugin, once. */
export const plugIn = (attach) => (element) => {
  if (element && !element.dataset.plugged) attach(Object.assign(element.dataset, { plugged: 1 }) && element);
};
