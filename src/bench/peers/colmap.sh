#!/usr/bin/env bash
# Compares `tiepoint colmap` with COLMAP's CPU matcher, then maps from both sets of matches.
#
#   src/bench/peers/colmap.sh IMAGES WORK [STEP...]
#
# Steps, by default all of them: extract, colmap, tiepoint, verify, map. Results stay in WORK.
# THREADS (default: all cores) holds for both sides. MAX_SIZE and MAX_FEATURES are COLMAP's
# max_image_size and max_num_features. Needs colmap 3.13 and python3.
#
# Both sides are timed as whole commands that do not verify: COLMAP skips that for a pair with
# fewer matches than min_num_inliers. As it then stores none, it matches once more to verify.
set -euo pipefail

if [ $# -lt 2 ]; then
  sed -n '2,11s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
images=$1
work=$2
shift 2
[ $# -gt 0 ] || set -- extract colmap tiepoint verify map
root=$(cd "$(dirname "$0")/../../.." && pwd)
threads=${THREADS:-$(getconf _NPROCESSORS_ONLN)}
export QT_QPA_PLATFORM=offscreen
mkdir -p "$work"

# timed NAME COMMAND...: keeps the output in NAME.log and the wall-clock seconds in NAME.seconds.
timed() {
  local name=$1 TIMEFORMAT=%R
  shift
  { time "$@" >"$work/$name.log" 2>&1; } 2>"$work/$name.seconds" ||
    { tail "$work/$name.log" >&2; exit 1; }
  echo "$name: $(cat "$work/$name.seconds") s"
}

# copy FROM TO: a write-ahead log left by an earlier run must not meet the fresh copy.
copy() {
  rm -f "$work/$2.db-wal" "$work/$2.db-shm"
  cp "$work/$1.db" "$work/$2.db"
}

# Matches the pairs that have no matches, and verifies those that have no geometry.
exhaustive_matcher() {
  colmap exhaustive_matcher --database_path "$work/$1.db" \
    --FeatureMatching.use_gpu 0 --FeatureMatching.num_threads "$threads" "${@:2}"
}

for step in "$@"; do
  case $step in
    extract)
      timed extract colmap feature_extractor --database_path "$work/features.db" \
        --image_path "$images" --FeatureExtraction.use_gpu 0 \
        --SiftExtraction.max_image_size "${MAX_SIZE:-1600}" \
        --SiftExtraction.max_num_features "${MAX_FEATURES:-8192}"
      ;;
    colmap)
      copy features colmap
      timed colmap-match exhaustive_matcher colmap --TwoViewGeometry.min_num_inliers 1000000
      ;;
    tiepoint)
      "$root/tiepoint" colmap --help >/dev/null # Builds, if need be, outside the timing.
      copy features tiepoint
      timed tiepoint-match "$root/tiepoint" colmap "$work/tiepoint.db" --threads "$threads"
      ;;
    verify)
      copy features colmap
      for side in colmap tiepoint; do
        timed "$side-verify" exhaustive_matcher "$side"
      done
      copy colmap colmap-verified
      ;;
    map)
      copy colmap-verified colmap
      for side in colmap tiepoint; do
        mkdir -p "$work/$side-model"
        timed "$side-map" colmap mapper --database_path "$work/$side.db" --image_path "$images" \
          --output_path "$work/$side-model" --Mapper.num_threads "$threads"
        colmap model_analyzer --path "$work/$side-model/0" 2>&1 |
          grep -E 'Registered images|Points|Observations|reprojection'
      done
      ;;
    *)
      echo "unknown step '$step'; the steps are extract, colmap, tiepoint, verify and map" >&2
      exit 2
      ;;
  esac
done

for step in colmap-match tiepoint-match colmap-verify; do
  [ -f "$work/$step.seconds" ] || exit 0
done
python3 - "$work" <<'PYTHON'
import sqlite3, struct, sys
from pathlib import Path

work = Path(sys.argv[1])

def matches(side):
    rows = sqlite3.connect(work / f"{side}.db").execute("SELECT pair_id, data FROM matches")
    return {(pair, *match) for pair, data in rows for match in struct.iter_unpack("<II", data or b"")}

def seconds(side):
    return float((work / f"{side}-match.seconds").read_text())

theirs, ours = matches("colmap-verified"), matches("tiepoint")
both = len(theirs & ours)
(features,) = sqlite3.connect(work / "features.db").execute("SELECT avg(rows) FROM keypoints").fetchone()
print("| Features an image | COLMAP s | Tiepoint s | Times as fast | Recall | Precision |")
print(f"| {features:,.0f} | {seconds('colmap'):.1f} | {seconds('tiepoint'):.1f} "
      f"| {seconds('colmap') / seconds('tiepoint'):.1f} "
      f"| {both / max(1, len(theirs)):.3f} | {both / max(1, len(ours)):.3f} |")
PYTHON
