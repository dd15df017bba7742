-- Users' text is kept in json columns, which hold any character.

-- Names this database, so that a desktop can tell a restored one from another hub's.
create table reprise.hub (id uuid primary key);
insert into reprise.hub values (gen_random_uuid());

create table reprise.tokens (
  id text primary key,
  name text not null,
  role text not null check (role in ('author', 'desktop')),
  hash bytea not null,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);
create unique index on reprise.tokens (name) where revoked_at is null;

create table reprise.batches (
  id text primary key,
  author text not null,
  submitted_at timestamptz not null default now(),
  state text not null default 'running' check (state in ('running', 'paused', 'cancelled')),
  reason text,
  about json not null,
  spec json not null,
  -- Set once no row is left to play or to decide.
  counts json
);
create index on reprise.batches (submitted_at) where counts is null;

create table reprise.rows (
  batch text not null references reprise.batches,
  row integer not null,
  cells json not null,
  digests text not null,
  fingerprint text not null,
  status text not null,
  -- It changed the business system, or may have.
  posted boolean not null default false,
  result json,
  warning text,
  -- The row of another batch that it is (status "earlier"), or that it repeats on purpose.
  origin_batch text,
  origin_row integer,
  -- The fence: only this claim may mark it.
  claim uuid,
  job uuid,
  -- The latest commit that the claim was permitted to send.
  mark json,
  halts integer not null default 0,
  ended_at timestamptz,
  primary key (batch, row)
) with (fillfactor = 80);
create index on reprise.rows (status, batch) where status in ('pending', 'running', 'uncertain');

create table reprise.desktops (
  id text primary key,
  name text not null,
  seen_at timestamptz not null default now(),
  waiting json,
  -- Its one open claim.
  claim uuid,
  -- Since its last row that passed, which was of the batch proven_batch.
  halts integer not null default 0,
  failures integer not null default 0,
  proven_batch text,
  resting_until timestamptz,
  resting_reason json
) with (fillfactor = 50);

create table reprise.claims (
  id uuid primary key,
  desktop text not null,
  batch text not null,
  row integer not null,
  started_at timestamptz not null default now(),
  reported_at timestamptz
) with (fillfactor = 90);

create table reprise.traces (claim uuid primary key, bytes bytea not null);

-- Claims that a desktop had reported and this database does not know.
create table reprise.lost_claims (id uuid primary key);

create table reprise.log (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  token text not null,
  action text not null,
  batch text,
  row integer
);
