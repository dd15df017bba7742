export const COMPANIES = [
  ...['Alder Freight', 'Birchwood Dairy', 'Calder Glass', 'Dunmore Paper', 'Eastgate Motors', 'Fenwick Tools'],
  ...['Harbour Foods', 'Harbour Foods Retail', 'Kestrel Print', 'Linden Books', 'Northgate Steel', 'Norwood Timber'],
  ...['Oakley Textiles', 'Penrose Optics', 'Redfern Cables', 'Stanway Hotels', 'Thornton Seeds', 'Westbrook Labs'],
];
export const PEOPLE = ['Amara Okoye', 'Daniel Weiss', 'Ingrid Berg', 'Luis Moreno', 'Mei Tanaka', 'Priya Nair'];

/** A day in a month that lies this many months ahead. */
export function dayAhead(months: number, day: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth() + months, day)).toISOString().slice(0, 10);
}

export const rowsOf = <Row>(count: number, row: (at: number) => Row): Row[] =>
  Array.from({ length: count }, (_, at) => row(at));

export const form = (title: string, controls: object[], more: object) => ({
  title,
  sections: [{ title: '', controls }],
  ...more,
});
