#!/bin/sh
#SBATCH --job-name=clew
#SBATCH --array=1-4
#SBATCH --requeue
#SBATCH --open-mode=append
#
# One shard for each task of the array. The arguments go to "clew generate". From a directory that the nodes share:
#
#   sbatch --wait --array=1-16 --cpus-per-task=2 slurm.sh -c 'lib/*' -o shards app.jar
#   clew merge -o tests --report report shards
#
# A task that is requeued goes on after the classes that it had finished.
exec clew generate --shard auto "$@"
