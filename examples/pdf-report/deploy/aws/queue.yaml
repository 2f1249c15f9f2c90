AWSTemplateFormatVersion: "2010-09-09"
Description: The pdf-report queue, and the least that its API and workers must be allowed.

Parameters:
  QueueName:
    Type: String
    Default: pdf-report
    AllowedPattern: "[A-Za-z0-9_-]{1,75}"
    ConstraintDescription: must be a standard queue's name, with no .fifo suffix

Resources:
  Queue:
    Type: AWS::SQS::Queue
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      QueueName: !Ref QueueName
      # The heartbeat extends this, so it need not cover a job's length.
      VisibilityTimeout: 30
      MessageRetentionPeriod: 345600
      SqsManagedSseEnabled: true
      # Only a backstop: retries do not raise the receive count, and failed jobs are in the ledger.
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetters.Arn
        maxReceiveCount: 20

  DeadLetters:
    Type: AWS::SQS::Queue
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      QueueName: !Sub ${QueueName}-dead
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # The batch calls are covered by the actions of the same name.
  ApiPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Relay jobs to the queue and count its messages
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Resource: !GetAtt Queue.Arn
            Action:
              - sqs:GetQueueAttributes
              - sqs:SendMessage

  WorkerPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Consume the queue and relay retries to it
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Resource: !GetAtt Queue.Arn
            Action:
              - sqs:ChangeMessageVisibility
              - sqs:DeleteMessage
              - sqs:GetQueueAttributes
              - sqs:ReceiveMessage
              - sqs:SendMessage

Outputs:
  QueueUrl:
    Value: !Ref Queue
  ApiPolicy:
    Value: !Ref ApiPolicy
  WorkerPolicy:
    Value: !Ref WorkerPolicy
