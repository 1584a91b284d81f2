#!/bin/bash
# Runs one shard of a comparison as a task of a Slurm job array.
#
#   sbatch --array=1-K compare.sbatch K FOLDER queens study/* --timeout 60
#   puzzlelab merge FOLDER/*.json --report study.html
#
# Submit it again at any time: each shard resumes, and a finished one runs nothing.
#SBATCH --job-name=study
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --output=study-%A_%a.log
set -euo pipefail

usage='usage: sbatch --array=1-K compare.sbatch K FOLDER KIND SPEC... [OPTION...]'
shards=${1:?$usage} folder=${2:?$usage} index=${SLURM_ARRAY_TASK_ID:?$usage}
name=$folder/shard-$index-of-$shards
shift 2

mkdir -p -- "$folder"
exec "${PUZZLELAB:-puzzlelab}" compare "$@" --shard "$index/$shards" \
  --checkpoint "$name.checkpoint" --format json --output "$name.json"
