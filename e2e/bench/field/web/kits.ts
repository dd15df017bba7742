/** A component library. Its page is `kits/NAME.tsx`, and the selectors are for the person who demonstrates. */
export interface Kit {
  name: string;
  packages: readonly string[];
  runtime?: 'vue';
  /** How it shows a date, in the letters Y, M and D. */
  date?: string;
  calendar?: { open?: string; next: string; day: string };
  stepUp?: string;
}

export const KITS = {
  elementPlus: {
    name: 'element-plus',
    packages: ['element-plus@2.14.9', '@element-plus/icons-vue@2'],
    runtime: 'vue',
    date: 'YYYY-MM-DD',
    calendar: { next: '.arrow-right', day: 'td.available' },
    stepUp: '.el-input-number__increase',
  },
  vuetify: {
    name: 'vuetify',
    packages: ['vuetify@3.11', '@mdi/font@7.4.47'],
    runtime: 'vue',
    date: 'MM/DD/YYYY',
    calendar: { next: '[data-testid=next-month]', day: '.v-date-picker-month__day-btn' },
    stepUp: '[data-testid=increment]',
  },
  mui: {
    name: 'mui',
    packages: [
      '@mui/material@7',
      '@mui/icons-material@7',
      '@mui/x-date-pickers@8',
      '@emotion/react@11',
      '@emotion/styled@11',
    ],
    date: 'MM/DD/YYYY',
    calendar: { open: 'button', next: '[title="Next month"]', day: '[role=gridcell]' },
  },
  bootstrap: {
    name: 'bootstrap',
    packages: [
      'bootstrap@5.3.9',
      'react-bootstrap@2',
      'flatpickr@4.6.13',
      'tom-select@2.7.0',
      'imask@7.6.1',
      'quill@2.0.3',
    ],
    date: 'YYYY-MM-DD',
    calendar: { next: '.flatpickr-next-month', day: '.flatpickr-day' },
  },
  tabulator: { name: 'tabulator', packages: ['tabulator-tables@6.7.1'] },
  css98: { name: '98-css', packages: ['98.css@0.1.21'] },
  css7: { name: '7-css', packages: ['7.css@0.21.1'] },
  carbon: {
    name: 'carbon',
    packages: ['@carbon/react@1.117.0', '@carbon/styles@1.121.0', 'react-is@19'],
    date: 'MM/DD/YYYY',
    calendar: { next: '.flatpickr-next-month', day: '.flatpickr-day:not(.prevMonthDay)' },
    stepUp: 'button.up-icon',
  },
  quasar: {
    name: 'quasar',
    packages: ['quasar@2.36.0', '@quasar/extras@2.1.0'],
    runtime: 'vue',
    date: 'YYYY-MM-DD',
    calendar: { open: '.q-icon', next: '.q-date__arrow:nth-child(3) button', day: '.q-date__calendar-item--in button' },
  },
  mantine: {
    name: 'mantine',
    packages: ['@mantine/core@9.9.1', '@mantine/hooks@9.9.1', '@mantine/dates@9.9.1'],
    date: 'MMMM D, YYYY',
    calendar: { open: 'button', next: '[data-direction=next]', day: 'td button:not([data-outside])' },
    stepUp: '[data-direction=up]',
  },
  jqueryUi: {
    name: 'jquery-ui',
    packages: ['jquery@4.1.0', 'jquery-ui@1.14.2'],
    date: 'MM/DD/YYYY',
    calendar: { next: '.ui-datepicker-next', day: '.ui-datepicker-calendar a' },
    stepUp: '.ui-spinner-up',
  },
  primeReact: {
    name: 'primereact',
    packages: ['primereact@10.9', 'primeicons@7'],
    date: 'MM/DD/YYYY',
    calendar: { next: '.p-datepicker-next', day: 'td:not(.p-datepicker-other-month) > span' },
    stepUp: '.p-inputnumber-button-up',
  },
  blueprint: {
    name: 'blueprint',
    packages: ['@blueprintjs/core@6.20.0', '@blueprintjs/datetime@6.2.6', '@blueprintjs/select@6.3.6'],
    date: 'YYYY-MM-DD',
    calendar: { next: '[aria-label*="next month" i]', day: '.rdp-day:not(.rdp-day_outside)' },
    stepUp: '[aria-label=increment]',
  },
  naiveUi: {
    name: 'naive-ui',
    packages: ['naive-ui@2.45.3'],
    runtime: 'vue',
    date: 'YYYY-MM-DD',
    calendar: { next: '.n-date-panel-month__next', day: '.n-date-panel-date:not(.n-date-panel-date--excluded)' },
    stepUp: 'button:last-of-type',
  },
  rsuite: {
    name: 'rsuite',
    packages: ['rsuite@6.2.4'],
    date: 'MM/DD/YYYY',
    calendar: {
      next: '.rs-calendar-header-forward',
      day: '.rs-calendar-table-cell:not(.rs-calendar-table-cell-un-same-month) .rs-calendar-table-cell-day',
    },
    stepUp: '[aria-label=Increment]',
  },
  radixThemes: { name: 'radix-themes', packages: ['@radix-ui/themes@3'] },
  arco: {
    name: 'arco',
    packages: ['@arco-design/web-vue@2'],
    runtime: 'vue',
    date: 'YYYY-MM-DD',
    calendar: { next: '.arco-picker-header .arco-icon-right', day: '.arco-picker-cell-in-view' },
    stepUp: '.arco-input-append button',
  },
  spectrum: {
    name: 'spectrum',
    packages: ['@adobe/react-spectrum@3'],
    date: 'MM/DD/YYYY',
    calendar: { open: 'button', next: '[aria-label=Next]', day: '[role=gridcell]:not([aria-disabled])' },
    stepUp: '[aria-label^=Increase]',
  },
  bulma: { name: 'bulma', packages: ['bulma@1'] },
  antd: { name: 'antd', packages: ['antd@6.7.5'] },
  fluent: { name: 'fluent', packages: ['@fluentui/react-components@9.75.3'] },
  uikit: { name: 'uikit', packages: ['uikit@3.25.29'] },
  pico: { name: 'pico', packages: ['@picocss/pico@2.1.1'] },
} satisfies Record<string, Kit>;
