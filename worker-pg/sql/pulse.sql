-- Says what needs doing. Every process calls it every second, so it writes nothing and only probes
-- indexes. As one large statement it would make the server allocate and free memory on every call.
create or replace function pulse(p_queues text[]) returns jsonb language plpgsql set lock_timeout = '1s' as $$
declare
    v_now timestamptz := clock();
    v_queues jsonb := '[]';
    v_woken timestamptz;
    v_from timestamptz;
    q text;
begin
    foreach q in array p_queues loop
        v_from := wakes_from(q);
        v_woken := (select at from wake where queue = q and at between v_from and v_now order by at limit 1);
        v_queues := v_queues || jsonb_build_object(
            'paused', exists (select from queue where name = q and paused),
            'unsent', v_woken is not null or exists (select from due where queue = q and sent_at is null and lapses = 0 and at <= v_now),
            'overdue', (v_woken < v_now - interval '250 milliseconds') is true,
            'sent', exists (select from due where queue = q and sent_at is not null),
            -- Ranked jobs count too, since workers take both without a message.
            'orphans', has_lanes(q) or exists (select from due where queue = q and lapses > 0));
    end loop;
    return jsonb_build_object(
        'queues', v_queues,
        'read_only', current_setting('transaction_read_only')::boolean,
        'lapsed', exists (select from claim where expires_at <= v_now),
        'schedules', exists (select from schedule where next_at <= v_now),
        'untidy', exists (select from ledger where tidied_at < v_now - tidy_every(least(keep_history, keep_failed))));
end $$;
