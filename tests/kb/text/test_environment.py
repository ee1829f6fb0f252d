import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.text.environment import read_environment

SMI = """\
| NVIDIA-SMI 550.54.15   Driver Version: 550.54.15   CUDA Version: 12.4 |
|   0  NVIDIA H100 80GB HBM3   On  | 00000000:18:00.0 Off |
|   1  NVIDIA H100 80GB HBM3   On  | 00000000:2A:00.0 Off |
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "I'm on Kubernetes with two A100s",
            {"platform": ["Kubernetes"], "gpu": ["A100"], "gpu_count": ["2"]},
        ),
        ("8xH100", {"gpu": ["H100"], "gpu_count": ["8"]}),
        ("GeForce RTX 4070 Ti × 2", {"gpu": ["RTX 4070 Ti"], "gpu_count": ["2"]}),
        ("a 4 gpu box (2080), fine with 1 GPU", {"gpu": ["RTX 2080"], "gpu_count": ["4"]}),
        ("RX 7900 XTX (gfx1100)", {"gpu": ["RX 7900 XTX"], "gpu_arch": ["gfx1100"]}),
        (SMI, {"driver": ["550.54.15"], "cuda": ["12.4"], "gpu": ["H100"], "gpu_count": ["2"]}),
        ("NCCL version 2.19.3+cuda12.3", {"nccl": ["2.19.3"], "cuda": ["12.3"]}),
        (
            "torch==2.3.0+cu121, cuDNN 8.9",
            {"pytorch": ["2.3.0"], "cuda": ["12.1"], "cudnn": ["8.9"]},
        ),
        ("mpirun (Open MPI) 4.0.3", {"mpi": ["Open MPI 4.0.3"]}),
        (
            "nvcr.io/nvidia/tao/tao-toolkit:5.0.0-tf2.11.0",
            {
                "image": ["nvcr.io/nvidia/tao/tao-toolkit:5.0.0-tf2.11.0"],
                "tao": ["5.0.0"],
                "tensorflow": ["2.11.0"],
            },
        ),
        ("Network Type (Unet)", {"network": ["unet"]}),
        (
            "Python version\n\n3.12\non Linux, Ubuntu 24.04",
            {"python": ["3.12"], "os": ["Ubuntu 24.04"]},
        ),
        (
            "nginx 1.25.3 and redis v7.2, opencv-python 4.8.0",
            {"nginx": ["1.25.3"], "redis": ["7.2"], "opencv-python": ["4.8.0"]},
        ),
        ("Hardware (T4/V100/Xavier/Nano/etc)\nOS [e.g. Windows 11]", {}),
        ("host 10.0.0.12 at 0x7fa100, loss 0.25, port 3090, since 1.2.3", {}),
        ("Platform\nmacOS, not in Docker", {"os": ["macOS"]}),
        ("RuntimeError: CUDA error 2 on GPU 0", {}),
    ],
)
def test_the_environment_is_read_from_prose_forms_tags_and_logs(text, expected):
    assert read_environment(text) == expected


def test_a_user_can_add_a_rule(tmp_path):
    (tmp_path / "environment.toml").write_text('[software]\nqueue = ["queuectl"]\n')
    code = "from kb.text.environment import *; print(read_environment('queuectl 2.4'))"
    settings = os.environ | {"KNOWNFIX_RULES": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", code], env=settings, capture_output=True, text=True)
    assert run.stdout == "{'queue': ['2.4']}\n"


@given(st.lists(st.sampled_from(["cuda", "A100", " ", "12.1", "x", "2", "gpus", "İ"]) | st.text()))
def test_any_text_gives_lower_case_keys_with_distinct_values(pieces):
    found = read_environment("".join(pieces))
    assert all(key == key.lower() for key in found)
    assert all(values and len(set(values)) == len(values) for values in found.values())
