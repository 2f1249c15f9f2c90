-- For `--alter-ledger`: every claim finds room for one more job than a limit or a key has.
alter function worker.room_in rename to true_room_in;
create function worker.room_in(p_name text, p_cap jsonb, p_now timestamptz) returns table (b worker.bucket, room integer, opens_at timestamptz)
language sql stable as $$ select b, room + 1, opens_at from worker.true_room_in(p_name, p_cap, p_now) $$;
