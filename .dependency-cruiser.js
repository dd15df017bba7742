/** From the top down. A folder may import only from rows below its own. */
const layers = [
  ['main', 'preload', 'cli', 'mcp'],
  ['workers'],
  ['agent', 'hub'],
  ['batch', 'assist'],
  ['library'],
  ['trace'],
  ['player', 'recorder'],
  ['locate'],
  ['screen'],
  ['sight'],
  ['desktop', 'flow'],
  ['values'],
];

const folders = (names) => `^app/(${names.join('|')})/`;
const tests = '\\.test\\.tsx?$|/testing/';
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const values = { dependencyTypesNot: ['type-only'] };

const downwardOnly = layers
  .slice(1)
  .flatMap((row, index) =>
    row.map((folder) =>
      forbid(
        `${folder}-imports-downward`,
        { path: folders([folder]), pathNot: tests },
        { path: `${folders(layers.slice(0, index + 1).flat())}|^renderer/` },
      ),
    ),
  );

const siblingsApart = [
  ['batch', 'assist'],
  ['player', 'recorder'],
  ['desktop', 'flow'],
].map((pair) =>
  forbid(
    `${pair.join('-and-')}-apart`,
    { path: folders(pair), pathNot: tests },
    { path: folders(pair), pathNot: '^app/$1/', ...values },
  ),
);

export default {
  forbidden: [
    ...downwardOnly,
    ...siblingsApart,
    forbid(
      'locate-reads-no-pixels',
      { path: '^app/locate/', pathNot: tests },
      { path: '^app/(sight/|desktop/kernels/)', pathNot: '^app/sight/text/sureness\\.ts$', ...values },
    ),
    forbid(
      'only-the-screen-model-reads-shapes',
      { path: '^app/', pathNot: `^app/(sight|screen)/|${tests}` },
      {
        path: '^app/sight/(pixels/luma|shapes/(boxes|controls|glyphs|marks|page|rules|thumb|toggles))\\.ts$',
        ...values,
      },
    ),
    forbid(
      'only-its-command-loads-the-hub',
      { pathNot: `^app/(hub/|cli/hub-server\\.ts$)|${tests}` },
      { path: '^app/hub/' },
    ),
    forbid(
      'hub-loads-nothing-of-the-screen',
      { path: '^app/hub/', pathNot: tests },
      { path: folders(['agent', 'workers', 'player', 'recorder', 'locate', 'screen', 'sight']), ...values },
    ),
    forbid('no-cycles', {}, { circular: true, viaOnly: values }),
    forbid('no-cycles-of-types-in-player', { path: '^app/player/', pathNot: tests }, { circular: true }),
    forbid(
      'engine-touches-no-os',
      { path: folders(['player', 'recorder', 'locate', 'screen', 'sight']), pathNot: tests },
      { path: '^(fs|os|child_process|net|https?)(/|$)|^app/desktop/file-changes' },
    ),
    forbid('flow-and-values-are-pure', { path: '^app/(flow|values)/', pathNot: tests }, { dependencyTypes: ['core'] }),
    forbid(
      'native-is-chosen-by-workers',
      { path: '^(app|renderer)/', pathNot: `^app/workers/|${tests}` },
      { path: '^native/' },
    ),
    forbid(
      'native-knows-only-the-ports',
      { path: '^native/', pathNot: tests },
      { path: '^app/', pathNot: '^app/desktop/' },
    ),
    forbid(
      'electron-stays-at-the-door',
      { pathNot: '^app/(main|preload)/|^app/workers/utility-launcher\\.ts$' },
      { path: 'node_modules/electron/' },
    ),
    forbid(
      'renderer-imports-flow-and-types',
      { path: '^renderer/', pathNot: tests },
      { path: '^(app|native)/', pathNot: '^app/(flow|values)/', ...values },
    ),
    forbid(
      'engine-knows-no-test-app',
      { path: '^(app|native)/', pathNot: tests },
      { path: '^(e2e|resources/order-desk)/' },
    ),
    forbid('source-imports-no-fakes', { pathNot: tests }, { path: '/testing/', pathNot: 'node_modules' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
