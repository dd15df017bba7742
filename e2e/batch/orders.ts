import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const ORDER_FLOW = `name: Post orders
window: Order Desk
params: [customer, quantity, reference]
steps:
  - Type \${customer} into the "Customer" field
  - Type \${quantity} into the "Quantity" field
  - Type \${reference} into the "Reference" field
  - do: Press the "Submit" button
    expect: page shows Order saved
  - Remember the "Order number" as order_number
reset:
  - Press the "Clear form" button
`;

const CUSTOMERS = ['Müller GmbH', 'Café Noël', 'Peña & Hijos', 'Acme Tools', 'Björk AB', 'Weiß KG', 'Côte Sud'];

/** Every order has a reference of its own, with leading zeros. Order Desk rejects those in the rows given. */
export function ordersOf(count: number, rejected: readonly number[] = []) {
  return Array.from({ length: count }, (_, index) => ({
    customer: rejected.includes(index + 1) ? 'Nobody' : CUSTOMERS[index % CUSTOMERS.length],
    quantity: String(2 + (index % 37)),
    reference: String(index + 1).padStart(6, '0'),
  }));
}

export const brief = ({ customer, quantity, reference }) => ({ customer, quantity, reference });

/** As a German Excel saves "CSV UTF-8". */
export function writeOrders(folder: string, orders: ReturnType<typeof ordersOf>) {
  const [flow, data] = [join(folder, 'orders.flow.yaml'), join(folder, 'orders.csv')];
  const lines = [
    'Orders for March',
    '',
    'Customer;Quantity;Reference',
    ...orders.map((order) => Object.values(order).join(';')),
  ];
  writeFileSync(flow, ORDER_FLOW);
  writeFileSync(data, `\ufeff${lines.join('\r\n')}`);
  return { flow, data };
}
