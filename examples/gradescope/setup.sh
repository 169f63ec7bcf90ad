#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Put a wheel of hardreg in the zip beside it.
set -euo pipefail
apt-get update
apt-get install -y python3-pip
# The image's own Python may be older than the 3.11 that hardreg needs, so uv fetches one.
python3 -m pip install --target /autograder/uv uv
/autograder/uv/bin/uv venv --python 3.11 /autograder/venv
/autograder/uv/bin/uv pip install --python /autograder/venv /autograder/source/hardreg-*.whl
