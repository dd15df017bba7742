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
    packages: ['@mui/material@7', '@mui/icons-material@7', '@mui/x-date-pickers@8', '@emotion/react@11', '@emotion/styled@11'],
    date: 'MM/DD/YYYY',
    calendar: { open: 'button', next: '[title="Next month"]', day: '[role=gridcell]' },
  },
  bootstrap: {
    name: 'bootstrap',
    packages: ['bootstrap@5.3.9', 'react-bootstrap@2', 'flatpickr@4.6.13', 'tom-select@2.7.0', 'imask@7.6.1', 'quill@2.0.3'],
    date: 'YYYY-MM-DD',
    calendar: { next: '.flatpickr-next-month', day: '.flatpickr-day' },
  },
  tabulator: { name: 'tabulator', packages: ['tabulator-tables@6.7.1'] },
  css98: { name: '98-css', packages: ['98.css@0.1.21'] },
  css7: { name: '7-css', packages: ['7.css@0.21.1'] },
} satisfies Record<string, Kit>;
