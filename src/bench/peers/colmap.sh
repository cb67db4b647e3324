#!/usr/bin/env bash
# Compares `tiepoint colmap` with COLMAP's CPU matcher, then maps from both sets of matches.
#
#   src/bench/peers/colmap.sh IMAGES WORK [STEP...]
#
# Steps, by default all of them: extract, colmap, tiepoint, map. Results stay in WORK.
# THREADS (default: all cores) holds for both sides. Needs colmap 3.13 and python3.
#
# COLMAP cannot match without verifying, so Tiepoint's total includes COLMAP's verification of its
# matches. For matching alone, COLMAP's verification is timed by itself and subtracted.
set -euo pipefail

if [ $# -lt 2 ]; then
  sed -n '2,10s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
images=$1
work=$2
shift 2
[ $# -gt 0 ] || set -- extract colmap tiepoint map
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
    --FeatureMatching.use_gpu 0 --FeatureMatching.num_threads "$threads"
}

for step in "$@"; do
  case $step in
    extract)
      timed extract colmap feature_extractor --database_path "$work/features.db" \
        --image_path "$images" --ImageReader.single_camera 1 \
        --FeatureExtraction.use_gpu 0 --FeatureExtraction.num_threads "$threads"
      ;;
    colmap)
      copy features colmap
      timed colmap-total exhaustive_matcher colmap
      copy colmap reverified
      python3 -c 'import sqlite3, sys
sqlite3.connect(sys.argv[1]).executescript("DELETE FROM two_view_geometries")' "$work/reverified.db"
      timed colmap-verify exhaustive_matcher reverified
      ;;
    tiepoint)
      "$root/tiepoint" colmap --help >/dev/null # Builds, if need be, outside the timing.
      copy features tiepoint
      timed tiepoint-match "$root/tiepoint" colmap "$work/tiepoint.db" --threads "$threads"
      timed tiepoint-verify exhaustive_matcher tiepoint
      ;;
    map)
      for side in colmap tiepoint; do
        mkdir -p "$work/$side-model"
        timed "$side-map" colmap mapper --database_path "$work/$side.db" --image_path "$images" \
          --output_path "$work/$side-model" --Mapper.num_threads "$threads"
        colmap model_analyzer --path "$work/$side-model/0" 2>&1 |
          grep -E 'Registered images|Points|Observations|reprojection'
      done
      ;;
    *)
      echo "unknown step '$step'; the steps are extract, colmap, tiepoint and map" >&2
      exit 2
      ;;
  esac
done

[ -f "$work/colmap-verify.seconds" ] && [ -f "$work/tiepoint-verify.seconds" ] || exit 0
python3 - "$work" <<'PYTHON'
import sqlite3, struct, sys
from pathlib import Path

work = Path(sys.argv[1])

def seconds(name):
    return float((work / f"{name}.seconds").read_text().replace(",", "."))

def matches(side, table):
    rows = sqlite3.connect(work / f"{side}.db").execute(f"SELECT pair_id, data FROM {table}")
    return {(pair, *match) for pair, data in rows for match in struct.iter_unpack("<II", data or b"")}

def compare(what, theirs, ours):
    print(f"{what}: COLMAP {theirs:.2f} s, Tiepoint {ours:.2f} s, {theirs / ours:.1f} times as fast")

compare("with verification", seconds("colmap-total"), seconds("tiepoint-match") + seconds("tiepoint-verify"))
compare("matching alone", seconds("colmap-total") - seconds("colmap-verify"), seconds("tiepoint-match"))
for table in "matches", "two_view_geometries":
    theirs, ours = matches("colmap", table), matches("tiepoint", table)
    both = len(theirs & ours)
    print(f"{table}: COLMAP {len(theirs)}, Tiepoint {len(ours)}, "
          f"recall {both / max(1, len(theirs)):.4f}, precision {both / max(1, len(ours)):.4f}")
PYTHON
