-- A queue's tables go from empty to a million rows between two ANALYZEs, so a plan made from their
-- statistics can be a thousand times too slow. Every statement of ours reaches its rows by an index
-- and joins by hash, and these settings leave the planner no other way. They are the functions' own,
-- not the session's, so they work through PgBouncer and leave the caller's transaction as it was.
do $$
declare
    f regprocedure;
begin
    for f in
        select p.oid from pg_proc p join pg_language l on l.oid = p.prolang
        where p.pronamespace = current_schema()::regnamespace and l.lanname = 'plpgsql'
          -- Applying the settings takes time at every call. These are called for every job, and only by
          -- functions that have applied them already.
          and p.proname not in ('job_from_json', 'line_up', 'make_ready', 'finish', 'keep_progress', 'is_paused',
                                'remove_due', 'start_attempts', 'announce', 'enter_handlers_transaction',
                                'hold_fence', 'has_lanes', 'wakes_from', 'serve_lane', 'is_needed', 'next_lanes')
    loop
        execute format(
            'alter function %s set search_path = %I, pg_temp set plan_cache_mode = force_generic_plan set jit = off
                set enable_seqscan = off set enable_bitmapscan = off set enable_nestloop = off set enable_mergejoin = off',
            f, current_schema());
    end loop;
end $$;
