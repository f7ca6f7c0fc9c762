# One shard for each pod. The claim holds app.jar and lib/, and all nodes must be able to write to it.
# When the Job is complete, run this on the same volume: clew merge -o tests --report report shards
apiVersion: batch/v1
kind: Job
metadata:
  name: clew
spec:
  completionMode: Indexed
  completions: 4 # and the same number in --shard
  parallelism: 4
  backoffLimitPerIndex: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: clew
          image: clew:0.1.0 # built from the Dockerfile, and pushed where the cluster can pull it
          workingDir: /work
          args: [generate, --shard, auto/4, -c, lib/*, -o, shards, app.jar]
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 2Gi}
          volumeMounts:
            - {name: work, mountPath: /work}
      volumes:
        - name: work
          persistentVolumeClaim: {claimName: clew-work}
