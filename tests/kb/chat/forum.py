"""A small knowledge base for conversations, and for the page."""

from ingest import Pipeline
from kb import Entry, Thread

SPOOL = "QuillError: spool segment /dev/shm/quill-81 cannot grow past 67108864 bytes"
LEDGER = "LedgerError: journal checksum mismatch in frozen tablet manifest"
CODEC = "CodecError: libwren decoder plugin refused the sparse keyframe table"
ORPHAN = "HarborError: mooring lease expired before the tug handshake"
UNKNOWN = "ZebraFault: marmalade reticulation exceeded quota at /home/mira/jam.cfg"

SPOOL_LOG = "\n".join(
    [*(f"loading shard {n} of 30" for n in range(1, 31)), SPOOL, "cleaning up", "bye"]
)


def _entry(id, title, error, fixes, **more):
    url = f"https://wiki.example/{id}"
    return Entry(id=id, source="runbook", title=title, errors=[error], fixes=fixes, url=url, **more)


ENTRIES = [
    _entry(
        "spool",
        "Quill cannot grow its spool",
        SPOOL,
        [
            {
                "text": "Give the container more shared memory.",
                "status": "confirmed",
                "commands": "docker run --shm-size=8g quill",
                "key_change": "--shm-size=8g",
            },
            {"text": "Keep the spool on disk.", "commands": "export QUILL_SPOOL=disk"},
            {"text": "On Kubernetes, mount a memory volume at /dev/shm."},
            {"text": "Delete old checkpoints to free the disk.", "status": "failed"},
        ],
        summary="The spool lives in shared memory, which is small in a container.",
        environment={"gpu": "A30", "cuda": "12.1"},
    ),
    _entry(
        "spool-old",
        "An old Quill leaks spool segments",
        "QuillError: spool segment /dev/shm/quill-7 cannot grow past 1024 bytes (stale owner)",
        [{"text": "Upgrade Quill to 4.2."}],
    ),
    _entry(
        "codec-linux",
        "The decoder plugin is refused",
        CODEC,
        [{"text": "Install the libwren-extra package.", "status": "confirmed"}],
        environment={"os": "Ubuntu 22.04"},
    ),
    _entry(
        "codec-windows",
        "The decoder plugin is refused",
        CODEC,
        [{"text": "Copy wren.dll beside the program.", "status": "confirmed"}],
        environment={"os": "Windows 11"},
    ),
    _entry(
        "orphan", "The mooring lease expires", ORPHAN, [{"text": "Reboot.", "status": "failed"}]
    ),
]

THREAD = Thread(
    id="forum.example/41",
    url="https://forum.example/t/ledger/41",
    title="Ledger will not open after a power cut",
    posts=[
        {"author": "ana", "body": f"On Ubuntu 22.04 it stops with:\n\n```\n{LEDGER}\n```"},
        {
            "author": "ben",
            "body": "Rebuild the manifest:\n\n```\nledgerctl repair --rebuild-manifest\n```",
            "accepted": True,
        },
        {"author": "ana", "body": "That fixed it, thank you!"},
    ],
)


def fill(kb):
    Pipeline(kb).add([*ENTRIES, THREAD])
