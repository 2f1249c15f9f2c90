rule_files:
  - alerts.yaml

tests:
  - name: the backlog is unknown only when no replica can read it
    interval: 1m
    input_series:
      - series: worker_backlog_up{pod="a"}
        values: 0x20
      - series: worker_backlog_up{pod="b"}
        values: 1x9 0x10
    alert_rule_test:
      - { eval_time: 9m, alertname: BacklogUnknown, exp_alerts: [] }
      - eval_time: 13m
        alertname: BacklogUnknown
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: No process can report the backlog, so KEDA is blind. Check Postgres and the API.

  - name: the backlog is unknown when nothing reports it
    interval: 1m
    input_series: []
    alert_rule_test:
      - eval_time: 3m
        alertname: BacklogUnknown
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: No process can report the backlog, so KEDA is blind. Check Postgres and the API.

  - name: a queue is stalled when old jobs wait and none runs, not during a cold start
    interval: 1m
    input_series:
      - series: worker_oldest_wait_seconds{queue="default"}
        values: 0+60x20
      - series: worker_jobs_running{queue="default"}
        values: 0x7 4x12
      - series: worker_backlog{queue="default"}
        values: 9x20
      # A paused queue, which must page nobody.
      - series: worker_oldest_wait_seconds{queue="paused"}
        values: 0+60x20
      - series: worker_jobs_running{queue="paused"}
        values: 0x20
      - series: worker_backlog{queue="paused"}
        values: 0x20
    alert_rule_test:
      - { eval_time: 4m, alertname: QueueStalled, exp_alerts: [] }
      - eval_time: 7m
        alertname: QueueStalled
        exp_alerts:
          - exp_labels: { severity: page, queue: default }
            exp_annotations:
              summary: Jobs wait on default and none runs. Check the ScaledObject and the workers.
      - { eval_time: 9m, alertname: QueueStalled, exp_alerts: [] }
      - { eval_time: 14m, alertname: JobsWaitTooLong, exp_alerts: [] }
      - eval_time: 17m
        alertname: JobsWaitTooLong
        exp_alerts:
          - exp_labels: { severity: page, queue: default }
            exp_annotations:
              summary: A job on default has waited over 10 minutes.

  - name: replicas that report one demand do not add up
    interval: 1m
    input_series:
      - series: worker_desired_workers{queue="default",pod="a"}
        values: 60x19 90x20
      - series: worker_desired_workers{queue="default",pod="b"}
        values: 60x19 90x20
    alert_rule_test:
      - { eval_time: 19m, alertname: FleetAtMaximum, exp_alerts: [] }
      - eval_time: 36m
        alertname: FleetAtMaximum
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Queue default needs more workers than KEDA may start.

  - name: a queue's first failure alerts, and so does a later one
    interval: 1m
    input_series:
      - series: worker_job_failures_total{queue="default",pod="a"}
        values: 0x19 1x19 2x10
    alert_rule_test:
      - { eval_time: 19m, alertname: JobsFailed, exp_alerts: [] }
      - eval_time: 21m
        alertname: JobsFailed
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Jobs on default have failed for good. The ledger has their errors.
      - { eval_time: 39m, alertname: JobsFailed, exp_alerts: [] }
      - eval_time: 41m
        alertname: JobsFailed
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Jobs on default have failed for good. The ledger has their errors.

  - name: a failure from before the first scrape alerts
    interval: 1m
    input_series:
      - series: worker_job_failures_total{queue="default",pod="a"}
        values: _x5 1x30
    alert_rule_test:
      - eval_time: 6m
        alertname: JobsFailed
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Jobs on default have failed for good. The ledger has their errors.
      - { eval_time: 25m, alertname: JobsFailed, exp_alerts: [] }

  - name: a new pod does not alert for old failures, but does for one that came as pods were replaced
    interval: 1m
    input_series:
      - series: worker_job_failures_total{queue="default",pod="a"}
        values: 9x24 stale
      - series: worker_job_failures_total{queue="default",pod="b"}
        values: _x20 9x19 stale
      - series: worker_job_failures_total{queue="default",pod="c"}
        values: _x42 10x20
    alert_rule_test:
      - { eval_time: 22m, alertname: JobsFailed, exp_alerts: [] }
      - { eval_time: 39m, alertname: JobsFailed, exp_alerts: [] }
      - eval_time: 44m
        alertname: JobsFailed
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Jobs on default have failed for good. The ledger has their errors.
      - { eval_time: 60m, alertname: JobsFailed, exp_alerts: [] }

  - name: only the kind whose attempts fail alerts
    interval: 1m
    input_series:
      - series: worker_attempts_total{queue="default",kind="render_report",outcome="succeeded"}
        values: 0+80x20
      - series: worker_attempts_total{queue="default",kind="render_report",outcome="retried"}
        values: 0+20x20
      - series: worker_attempts_total{queue="default",kind="mail",outcome="succeeded"}
        values: 0+80x20
      - series: worker_attempts_total{queue="default",kind="mail",outcome="retried"}
        values: 0+2x20
      - series: worker_attempts_total{queue="default",kind="mail",outcome="snoozed"}
        values: 0+50x20
    alert_rule_test:
      - eval_time: 15m
        alertname: AttemptsFailing
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default, kind: render_report }
            exp_annotations:
              summary: Over a tenth of the attempts at render_report fail.

  - name: renewals alert when many fail, not a few
    interval: 1m
    input_series:
      - series: worker_lease_renewals_total{result="ok"}
        values: 0+100x40
      - series: worker_lease_renewals_total{result="error"}
        values: 0+1x19 40+20x20
    alert_rule_test:
      - { eval_time: 19m, alertname: LeaseRenewalsFailing, exp_alerts: [] }
      - eval_time: 30m
        alertname: LeaseRenewalsFailing
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: Workers fail to renew leases. Check Postgres's load and connections.

  - name: a loss alerts, whether its counter is new or rises
    interval: 1m
    input_series:
      - series: worker_leases_lost_total
        values: _x5 1x24 2x10
      - series: worker_messages_resent_total{queue="default"}
        values: _x5 3x24 7x10
    alert_rule_test:
      - eval_time: 6m
        alertname: LeasesLost
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: Workers lost leases, so their jobs started again.
      - { eval_time: 25m, alertname: LeasesLost, exp_alerts: [] }
      - eval_time: 32m
        alertname: LeasesLost
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: Workers lost leases, so their jobs started again.
      - eval_time: 6m
        alertname: MessagesLost
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Messages vanished from default and were sent again. Look for a purge or a redrive.
      - { eval_time: 25m, alertname: MessagesLost, exp_alerts: [] }
      - eval_time: 32m
        alertname: MessagesLost
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Messages vanished from default and were sent again. Look for a purge or a redrive.

  - name: only the SQS operation that fails alerts
    interval: 1m
    input_series:
      - series: worker_sqs_calls_total{operation="send",result="error"}
        values: 0+10x20
      - series: worker_sqs_calls_total{operation="receive",result="ok"}
        values: 0+100x20
      - series: worker_sqs_calls_total{operation="receive",result="error"}
        values: 0+1x20
    alert_rule_test:
      - eval_time: 15m
        alertname: SqsCallsFailing
        exp_alerts:
          - exp_labels: { severity: ticket, operation: send }
            exp_annotations:
              summary: SQS send calls fail. Check the IAM policy and the queue's URL.

  - name: a group must stay stalled, and a limit undefined, for longer than a retry or a deploy takes
    interval: 1m
    input_series:
      - series: worker_groups_stalled{queue="default"}
        values: 1x9 0 1x20
      - series: worker_jobs_limit_undefined{queue="default"}
        values: 7x30
    alert_rule_test:
      - { eval_time: 20m, alertname: GroupStalled, exp_alerts: [] }
      - eval_time: 28m
        alertname: GroupStalled
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: A group on default waits behind a failing job. Run workerctl list --state stalled.
      - { eval_time: 3m, alertname: LimitNotDefined, exp_alerts: [] }
      - eval_time: 6m
        alertname: LimitNotDefined
        exp_alerts:
          - exp_labels: { severity: page, queue: default }
            exp_annotations:
              summary: Jobs on default wait for a limit that is not defined. Run workerctl limit list.

  - name: many blocked jobs are no cause for alarm until their number doubles
    interval: 5m
    input_series:
      - series: worker_jobs_blocked{queue="default"}
        values: 500x95 1200x40
    alert_rule_test:
      - { eval_time: 9h, alertname: BlockedJobsPileUp, exp_alerts: [] }
      - eval_time: 11h
        alertname: BlockedJobsPileUp
        exp_alerts:
          - exp_labels: { severity: ticket, queue: default }
            exp_annotations:
              summary: Blocked jobs on default have doubled. Run workerctl list --state blocked.
