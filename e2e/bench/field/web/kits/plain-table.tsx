/** The inside of a table, for kits that style plain markup. */
export const headAndBody = ({ columns, rows }) => [
  <thead key="head">
    <tr>
      {columns.map((column) => (
        <th key={column}>{column}</th>
      ))}
    </tr>
  </thead>,
  <tbody key="body">
    {rows.map((cells) => (
      <tr key={cells[0]}>
        {cells.map((cell, at) => (
          <td key={at}>{cell}</td>
        ))}
      </tr>
    ))}
  </tbody>,
];
