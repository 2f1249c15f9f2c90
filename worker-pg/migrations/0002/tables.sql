-- In the order in which the ledger's calls lock these tables, so that none is likely to deadlock with this.
alter table due add bytes integer not null default 0;
alter table claim add worker bigint, add crowded boolean not null default false;

create table saved_progress (
    fence bigint,
    id uuid,
    progress real,
    checkpoint text,
    primary key (fence, id)
) with (fillfactor = 50, vacuum_truncate = false);

create type started as (
    id uuid,
    kind text collate "C",
    payload text,
    key text collate "C",
    parent uuid,
    attempt integer,
    max_attempts integer,
    first_backoff_ms bigint,
    longest_backoff_ms bigint,
    timeout_ms bigint,
    due_at timestamptz,
    started_at timestamptz,
    deferred_since timestamptz,
    lapses integer,
    is_foreign boolean,
    grouped boolean,
    checkpoint text,
    trace text,
    last_attempt boolean,
    bytes integer
);
