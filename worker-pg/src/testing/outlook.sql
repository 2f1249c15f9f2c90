-- What is left to do on the queues $1, for a drain that began at $2. See `Outlook` in drain.rs.
with live as (
    select * from {schema}.job where queue = any($1)
), timers (at) as (
    select at from {schema}.due where queue = any($1)
    union all
    select at from {schema}.wake where queue = any($1)
    union all
    select greatest(turn_at, (select next_at from {schema}.room_under(l, null, {schema}.clock()) where room = 0))
    from {schema}.lane left join {schema}.named_limit l on name = limit_name where queue = any($1)
)
select
    not exists (select from live where waits is null and id not in (select id from {schema}.member where not let_out))
        and (not exists (select from live) or not exists (select from timers)),
    coalesce(
        (select format('job %s cannot run: %s', id, errors -> -1 ->> 'message')
         from live where deferred_since is not null and fence is null and started_at >= {schema}.from_micros($2)
           -- A conflict sets `deferred_since` too, but records no error.
           and (errors -> -1 ->> 'at')::timestamptz >= deferred_since
         limit 1),
        (select format('queue %s is paused', name)
         from {schema}.queue where paused and name in (select queue from live) limit 1),
        (select format('limit %s is not defined', limit_name) from {schema}.lane
         where queue = any($1) and limit_name <> '' and limit_name not in (select name from {schema}.named_limit) limit 1)),
    (select {schema}.micros(min(at)) - {schema}.micros({schema}.clock()) from timers
     where not exists (select from live where fence is not null))
