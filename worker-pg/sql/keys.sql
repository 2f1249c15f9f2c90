-- Gives each key to its job. Returns the jobs whose key belongs to another, by position from 1.
create or replace function take_keys(p_jobs job[], p_fingerprints text[])
returns table (n bigint, existing uuid, differs boolean) language plpgsql as $$
declare
    v_keys text[] := array(select key from unnest(p_jobs) where key is not null);
    v_found bigint;
    v_places bigint[];
    v_owners uuid[];
    v_differs boolean[];
begin
    loop
        -- In sorted order, or two batches would deadlock.
        insert into job_key
        select j.key, j.kind, j.id, p_fingerprints[j.ordinality] from unnest(p_jobs) with ordinality j
        where j.key is not null order by j.key, j.kind, j.ordinality
        on conflict do nothing;
        get diagnostics v_found = row_count;
        if v_found = cardinality(v_keys) then
            return;
        end if;

        -- A second statement, because the first can yield to a row that its snapshot cannot see.
        select count(*),
               array_agg(j.ordinality) filter (where k.job_id <> j.id),
               array_agg(k.job_id) filter (where k.job_id <> j.id),
               array_agg(k.fingerprint <> p_fingerprints[j.ordinality]) filter (where k.job_id <> j.id)
        into v_found, v_places, v_owners, v_differs
        from unnest(p_jobs) with ordinality j join job_key k on (k.key, k.kind) = (j.key, j.kind)
        where k.key = any(v_keys);
        -- Otherwise an owner was deleted between the two statements, and its key is free again.
        exit when v_found = cardinality(v_keys);
    end loop;
    return query select * from unnest(v_places, v_owners, v_differs);
end $$;
