"""A small forum, written for the tests of the API and of Slack."""

from ingest import Pipeline
from kb import Entry, Thread, ids

SHARD_ERROR = "quillstore.errors.ShardLeaseError: lease on shard manifest expired before commit"
SHARD_LOG = f"""starting epoch 3 for project marmalade
Traceback (most recent call last):
  File "/opt/quillstore/writer.py", line 88, in commit_manifest
    raise ShardLeaseError(reason)
{SHARD_ERROR}
"""
SHARD_COMMAND = "export QUILL_LEASE_SECONDS=900"
SHARD_THREAD = {
    "id": "forum.example/41",
    "url": "https://forum.example/t/41",
    "title": "ShardLeaseError when a checkpoint is committed",
    "posts": [
        {"author": "asker", "body": f"On an A100 every checkpoint fails:\n```\n{SHARD_LOG}```"},
        {"author": "helper", "body": f"Set a longer lease:\n```\n{SHARD_COMMAND}\n```"},
        {"author": "asker", "body": "Thanks, that fixed it."},
    ],
}
SHARD_INCIDENT = ids.incident_id(SHARD_THREAD["id"], 1)
SHARD_FIX = ids.fix_id(SHARD_INCIDENT, 2)

LOOM_ERROR = "loomrun: fatal: spindle handshake rejected by coordinator (code WEFT_0417)"
LOOM_ENTRY = Entry(
    id="spindle",
    source="runbook",
    title="The coordinator rejects the spindle handshake",
    url="https://wiki.example/spindle",
    errors=[LOOM_ERROR],
    environment={"gpu": ["H100"]},
    fixes=[
        {"text": "Renew the node certificate.", "status": "confirmed", "commands": "loom renew"},
        {"text": "Set the clock from the time server.", "status": "documented"},
        {"text": "Restart the coordinator.", "status": "suggested"},
        {"text": "Reinstall the driver.", "status": "failed"},
    ],
)
LOOM_INCIDENT = LOOM_ENTRY.to_incident().id
LOOM_FIXES = [fix.id for fix in LOOM_ENTRY.to_incident().fixes]

UNKNOWN_ERROR = "BakeryException: sourdough proofing drawer jammed halfway"


def fill(kb):
    Pipeline(kb).add([Thread.model_validate(SHARD_THREAD), LOOM_ENTRY])
    return kb
