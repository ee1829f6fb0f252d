source: starter
incidents:
  - id: nvml-version-mismatch
    title: nvidia-smi stops working after a driver or system update
    summary: >-
      The new driver's libraries are on disk, but the kernel still runs the previous module, so the
      versions disagree.
    errors:
      - "Failed to initialize NVML: Driver/library version mismatch"
      - "pynvml.NVMLError_LibRmVersionMismatch: RM has detected an NVML/RM version mismatch."
      - "NVRM: API mismatch: the client has the version 535.183.01, but this kernel module has the version 535.171.04."
      - "nvidia-container-cli: initialization error: nvml error: driver/library version mismatch: unknown."
      - "kernel version 535.171.4 does not match DSO version 535.183.1 -- cannot find working devices in this configuration"
    url: https://github.com/NVIDIA/nvidia-docker/issues/1245
    fixes:
      - id: ce8614b33
        status: confirmed
        steps:
          - >-
            Reboot to load the new kernel module. If the message is still there, reinstall the
            driver.
          - command: sudo reboot

  - id: cuda-driver-too-old
    title: The NVIDIA driver is too old for the program's CUDA version
    summary: >-
      Each CUDA runtime has a minimum driver, and the installed one is below it. The "insufficient"
      wording also appears when there is no driver at all, as in a container started without --gpus;
      nvidia-smi then fails too.
    errors:
      - "CUDA driver version is insufficient for CUDA runtime version"
      - "RuntimeError: CUDA error: CUDA driver version is insufficient for CUDA runtime version"
      - "RuntimeError: The NVIDIA driver on your system is too old (found version 11040). Please update your GPU driver by downloading and installing a new version"
      - "UserWarning: CUDA initialization: The NVIDIA driver on your system is too old (found version 12020)."
      - "cudaErrorInsufficientDriver: CUDA driver version is insufficient for CUDA runtime version"
      - "The NVIDIA driver on your system is too old"
      - "RuntimeError: cuda runtime error (35) : CUDA driver version is insufficient for CUDA runtime version"
    url: https://github.com/CEA-LIST/N2D2/issues/18
    fixes:
      - id: c73f265d2
        steps:
          - >-
            Install a newer driver. nvidia-smi shows the highest CUDA version that the present one
            supports.
          - command: nvidia-smi
      - id: older-build
        key_change: older CUDA build
        steps:
          - >-
            If you cannot change the driver, install a build made for a CUDA version that it
            supports. PyTorch's install page gives the index address for each.
          - command: pip install --force-reinstall torch torchvision --index-url INDEX_URL

  - id: cuda-802-fabric-manager
    title: CUDA finds no usable GPU on an NVSwitch server although nvidia-smi lists them
    summary: >-
      On HGX and DGX machines CUDA cannot start until the Fabric Manager service has set up the
      switches.
    errors:
      - "Error 802: system not yet initialized"
      - "Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 802: system not yet initialized"
      - "failed call to cuInit: CUDA_ERROR_SYSTEM_NOT_READY: system not yet initialized"
      - "RuntimeError: CUDA error: system not yet initialized"
    url: https://github.com/gpustack/gpustack/issues/1254
    fixes:
      - id: c79fb7ae6
        status: confirmed
        key_change: nvidia-fabricmanager
        steps:
          - >-
            Install the nvidia-fabricmanager package whose version equals the driver's, and start
            it.
          - command: nvidia-smi --query-gpu=driver_version --format=csv,noheader
          - command: sudo systemctl enable --now nvidia-fabricmanager

  - id: cuda-ptx-unsupported-toolchain
    title: A prebuilt wheel's PTX is too new for the driver
    summary: >-
      The package was compiled with a CUDA release that the installed driver does not know yet.
    errors:
      - "RuntimeError: CUDA error: the provided PTX was compiled with an unsupported toolchain"
      - "torch.AcceleratorError: CUDA error: the provided PTX was compiled with an unsupported toolchain."
    url: https://github.com/vllm-project/vllm/blob/0725c5f71b6f8ca6250aee1f129506dcdb6e3f86/docs/usage/troubleshooting.md
    fixes:
      - id: update-driver
        status: confirmed
        key_change: newer driver
        url: https://github.com/BachiLi/diffvg/issues/84
        steps:
          - >-
            Update the NVIDIA driver until nvidia-smi shows a CUDA version at least as high as the
            package's, or install a build for the version that it shows.
      - id: cdd031521
        status: documented
        key_change: cuda-compat
        steps:
          - >-
            Install the cuda-compat package for the wheel's CUDA version and load its libraries
            first. This works only on the data-centre and professional GPUs that NVIDIA supports.
          - command: export LD_LIBRARY_PATH=/usr/local/cuda/compat:$LD_LIBRARY_PATH

  - id: cuda-no-kernel-image
    title: PyTorch or an extension was not compiled for this GPU
    summary: >-
      The binary holds no code for the card's compute capability. This is common with a very new or
      very old GPU.
    errors:
      - "RuntimeError: CUDA error: no kernel image is available for execution on the device"
      - "torch.AcceleratorError: CUDA error: no kernel image is available for execution on the device"
      - "RuntimeError: cuda runtime error (209) : no kernel image is available for execution on the device"
      - "{{gpu}} with CUDA capability {{arch}} is not compatible with the current PyTorch installation."
      - "RuntimeError: CUDA error: invalid device function"
      - "The current PyTorch install supports CUDA capabilities {{list}}"
      - "PyTorch no longer supports this GPU because it is too old."
      - "RuntimeError: cuda runtime error (8) : invalid device function"
      - "CUDA_ERROR_NO_BINARY_FOR_GPU: no kernel image is available for execution on the device"
    url: https://github.com/open-mmlab/mmdetection/blob/072449f9eb8d1246834c1b2a3657cf2a177cba61/docs/en/notes/faq.md
    fixes:
      - id: matching-torch
        status: documented
        key_change: torch build for the GPU
        steps:
          - >-
            Compare the card's capability with the list that PyTorch was built for, and reinstall
            from the index that PyTorch's install page gives. RTX 50 cards (sm_120) need PyTorch 2.7
            or later with CUDA 12.8 or later; GTX 10 cards need a build for CUDA 12.6 or earlier.
          - command: python -c "import torch; print(torch.cuda.get_device_capability(), torch.cuda.get_arch_list())"
          - command: pip install --force-reinstall torch torchvision --index-url INDEX_URL
      - id: c93e859d9
        status: documented
        key_change: TORCH_CUDA_ARCH_LIST
        steps:
          - >-
            Use a build that covers your GPU and CUDA version, or compile it with your compute
            capability in place of 8.6.
          - command: nvidia-smi --query-gpu=compute_cap --format=csv,noheader
          - command: TORCH_CUDA_ARCH_LIST="8.6" pip install --no-build-isolation .

  - id: nvcc-unsupported-architecture
    title: nvcc does not know the GPU's architecture when building an extension
    summary: >-
      The toolkit and the GPU are of different ages. Usually nvcc is older than the card: compute_86
      needs CUDA 11.1, compute_89 and compute_90 need 11.8, compute_120 needs 12.8. The reverse
      happens too: CUDA 13 dropped everything below compute_75, and CUDA 12 dropped compute_35.
    errors:
      - "nvcc fatal : Unsupported gpu architecture 'compute_86'"
      - "nvcc fatal   : Unsupported gpu architecture '{{arch}}'"
      - "nvcc fatal   : Value '{{arch}}' is not defined for option 'gpu-architecture'"
    url: https://github.com/open-mmlab/mmdetection/blob/072449f9eb8d1246834c1b2a3657cf2a177cba61/docs/en/notes/faq.md
    fixes:
      - id: c9fb39504
        status: confirmed
        key_change: CUDA_HOME
        url: https://github.com/Totoro97/f2-nerf/issues/59
        steps:
          - >-
            See which nvcc the build uses and what it supports. Install a toolkit that lists your
            card and put it first; an old /usr/bin/nvcc often hides a newer one.
          - command: which nvcc && nvcc --list-gpu-arch
          - command: export CUDA_HOME=/usr/local/cuda-VERSION PATH=/usr/local/cuda-VERSION/bin:$PATH
      - id: c518ab242
        status: documented
        key_change: TORCH_CUDA_ARCH_LIST
        steps:
          - Target an earlier architecture that this toolkit has, such as 8.0 for an 8.6 card.
          - command: export TORCH_CUDA_ARCH_LIST="8.0"

  - id: nvjitlink-undefined-symbol
    title: Importing torch fails on an undefined nvJitLink symbol
    summary: >-
      LD_LIBRARY_PATH leads to an earlier CUDA installation, whose libnvJitLink is loaded in place
      of the one that came with PyTorch.
    errors:
      - "ImportError: libcusparse.so.12: undefined symbol: __nvJitLinkAddData_12_1, version libnvJitLink.so.12"
      - "ImportError: libcusparse.so.12: undefined symbol: __nvJitLinkComplete_12_4, version libnvJitLink.so.12"
      - "ImportError: libcusparse.so.12: symbol __nvJitLinkComplete_12_4 version libnvJitLink.so.12 not defined in file libnvJitLink.so.12 with link time reference"
    url: https://github.com/pytorch/pytorch/issues/111469
    fixes:
      - id: c1d1cc342
        status: confirmed
        key_change: LD_LIBRARY_PATH
        steps:
          - Make the loader look in the environment's own nvidia/nvjitlink/lib before anywhere else.
          - command: export LD_LIBRARY_PATH="$(python -c 'import site; print(site.getsitepackages()[0])')/nvidia/nvjitlink/lib:$LD_LIBRARY_PATH"

  - id: cudnn-8-missing
    title: A program cannot find the cuDNN 8 libraries
    summary: >-
      It was built for cuDNN 8, and the dynamic loader sees either no cuDNN or another major
      version.
    errors:
      - "Could not load library libcudnn_ops_infer.so.8. Error: libcudnn_ops_infer.so.8: cannot open shared object file: No such file or directory"
      - "ImportError: libcudnn.so.8: cannot open shared object file: No such file or directory"
      - "Could not load library libcudnn_cnn_infer.so.8. Error: libcudnn_cnn_infer.so.8: cannot open shared object file: No such file or directory"
    url: https://github.com/daswer123/xtts-finetune-webui/issues/31
    fixes:
      - id: c79894916
        status: confirmed
        key_change: libcudnn8
        steps:
          - >-
            Install cuDNN 8 for the whole system. On Ubuntu the package is in NVIDIA's CUDA
            repository.
          - command: sudo apt-get install libcudnn8
      - id: upgrade-ctranslate2
        key_change: ctranslate2>=4.5
        steps:
          - >-
            For faster-whisper or WhisperX beside PyTorch 2.4 or later, which brings cuDNN 9, move
            to a CTranslate2 that uses cuDNN 9 too.
          - command: pip install -U "ctranslate2>=4.5"

  - id: cuda-out-of-memory-at-start
    title: CUDA is out of memory before the model has loaded
    summary: >-
      The runtime could not even create its context or pin a buffer, so there is no "Tried to
      allocate" figure. Most often another process fills the GPU, or every process touches GPU 0.
    errors:
      - "RuntimeError: CUDA error: out of memory"
      - "torch.AcceleratorError: CUDA error: out of memory"
      - "RuntimeError: cuda runtime error (2) : out of memory"
      - "RuntimeError: CUDA failed with error out of memory"
      - "CUBLAS error: out of memory"
      - "cudaErrorMemoryAllocation: out of memory"
      - "RuntimeError: CUDA driver error: out of memory"
      - "RuntimeError: Triton Error [CUDA]: out of memory"
      - "CUDA runtime implicit initialization on GPU:0 failed. Status: out of memory"
    fixes:
      - id: free-gpu
        key_change: CUDA_VISIBLE_DEVICES
        steps:
          - >-
            See what holds the memory. Stop your own leftover processes, or choose a free GPU. If
            the GPU is yours alone and fills up, lower the batch size.
          - command: nvidia-smi
          - command: CUDA_VISIBLE_DEVICES=FREE_GPU python train.py
      - id: load-on-cpu
        key_change: map_location="cpu"
        steps:
          - Load checkpoints on the CPU, so that they do not return to the GPU they were saved from.
          - code: |
              state = torch.load(path, map_location="cpu")
      - id: no-pinning
        key_change: pin_memory=False
        steps:
          - >-
            If the traceback is in the pin memory thread, as is common under WSL, set
            pin_memory=False on the DataLoader.

  - id: cuda-nvml-assert-out-of-memory
    title: PyTorch hits an NVML internal assert on a MIG slice or a Jetson
    summary: >-
      The GPU is out of memory. PyTorch asks NVML for details, which a MIG slice or Jetson does not
      allow, so an assert hides the usual message.
    errors:
      - 'RuntimeError: NVML_SUCCESS == r INTERNAL ASSERT FAILED at "../c10/cuda/CUDACachingAllocator.cpp":830, please report a bug to PyTorch.'
    url: https://github.com/pytorch/pytorch/issues/112377
    fixes:
      - id: use-less
        status: confirmed
        key_change: batch size
        steps:
          - "Treat it as out of memory: use a smaller batch or model, or a larger slice."
      - id: no-expandable
        key_change: expandable_segments:False
        steps:
          - If expandable segments are on, turn them off.
          - command: export PYTORCH_CUDA_ALLOC_CONF=expandable_segments:False

  - id: cuda-illegal-memory-access
    title: A CUDA kernel makes an illegal memory access
    summary: >-
      A kernel touched memory that is not its own, and the traceback usually points at a later call.
      The causes vary: an extension built for another PyTorch, a custom kernel run on a GPU that is
      not the current one, a bad index, or a tensor of more than 2^31 elements.
    errors:
      - "RuntimeError: CUDA error: an illegal memory access was encountered"
      - "torch.AcceleratorError: CUDA error: an illegal memory access was encountered"
      - "RuntimeError: cuda runtime error (77) : an illegal memory access was encountered"
      - "RuntimeError: Triton Error [CUDA]: an illegal memory access was encountered"
      - "CUDA_ERROR_ILLEGAL_ADDRESS: an illegal memory access was encountered"
      - "cudaErrorIllegalAddress: an illegal memory access was encountered"
    url: https://github.com/pytorch/pytorch/issues/21819
    fixes:
      - id: locate
        key_change: CUDA_LAUNCH_BLOCKING=1
        steps:
          - >-
            Restart with blocking launches to see the real operation. Check its indices and devices,
            try a smaller batch, and update or rebuild the library that it belongs to.
          - command: CUDA_LAUNCH_BLOCKING=1 python train.py
      - id: current-device
        key_change: cuda:0
        url: https://github.com/pyg-team/pytorch_geometric/issues/9173
        steps:
          - If it happens only on cuda:1 or higher, expose that GPU alone and address it as cuda:0.
          - command: CUDA_VISIBLE_DEVICES=1 python train.py

  - id: cuda-launch-failure
    title: CUDA reports an unspecified launch failure or illegal instruction
    summary: >-
      A kernel died on the GPU. At the same step each time it is a software fault; at random steps
      or on one card only, suspect power, heat or the card; after a suspend, the driver.
    errors:
      - "RuntimeError: CUDA error: unspecified launch failure"
      - "torch.AcceleratorError: CUDA error: unspecified launch failure"
      - "RuntimeError: CUDA error: an illegal instruction was encountered"
      - "torch.AcceleratorError: CUDA error: an illegal instruction was encountered"
      - "CUDA_ERROR_LAUNCH_FAILED: unspecified launch failure"
      - "RuntimeError: cuda runtime error (719) : unspecified launch failure"
    url: https://github.com/ultralytics/ultralytics/issues/7716
    fixes:
      - id: read-xid
        key_change: dmesg
        steps:
          - >-
            Look for an Xid line in the kernel log, and rerun with blocking launches. Update the
            driver and PyTorch; if only one card fails, remove any overclock and test it.
          - command: sudo dmesg -T | grep -i xid
          - command: CUDA_LAUNCH_BLOCKING=1 python train.py
      - id: after-suspend
        key_change: nvidia_uvm
        steps:
          - After a suspend, stop all CUDA programs and reload the memory module, or reboot.
          - command: sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm

  - id: cuda-misaligned-address
    title: A CUDA kernel fails on a misaligned address
    summary: >-
      A vectorised kernel got a pointer that is not aligned, usually from a sliced half-precision
      tensor or a bug in an extension.
    errors:
      - "RuntimeError: CUDA error: misaligned address"
      - "torch.AcceleratorError: CUDA error: misaligned address"
      - "RuntimeError: cuda runtime error (74) : misaligned address"
    fixes:
      - id: copy-input
        key_change: clone()
        steps:
          - >-
            Find the operation with CUDA_LAUNCH_BLOCKING=1 and give it a fresh copy of its input.
            Update PyTorch and the extension that owns the kernel.
          - code: |
              x = x.clone(memory_format=torch.contiguous_format)

  - id: cuda-invalid-configuration
    title: A CUDA kernel is launched with an invalid configuration
    summary: >-
      The launch has no blocks, or more than CUDA allows. From PyTorch this means an empty tensor or
      a very large batch dimension, such as over 65535 in attention.
    errors:
      - "RuntimeError: CUDA error: invalid configuration argument"
      - "torch.AcceleratorError: CUDA error: invalid configuration argument"
      - "RuntimeError: cuda runtime error (9) : invalid configuration argument"
    fixes:
      - id: split-batch
        key_change: batch size
        steps:
          - >-
            Print the input's shape at the failing call. Skip empty inputs, and split very large
            batches into chunks. In your own kernel, use at most 1024 threads a block.

  - id: cuda-launch-timeout
    title: The display watchdog kills a long CUDA kernel
    summary: A GPU that also drives a screen stops any kernel that runs for more than a few seconds.
    errors:
      - "RuntimeError: CUDA error: the launch timed out and was terminated"
      - "torch.AcceleratorError: CUDA error: the launch timed out and was terminated"
      - "RuntimeError: cuda runtime error (6) : the launch timed out and was terminated"
      - "CUDA_ERROR_LAUNCH_TIMEOUT"
    fixes:
      - id: shorter-kernels
        key_change: batch size
        steps:
          - Use a smaller batch or input, or compute on a GPU that drives no display.
      - id: raise-tdr
        key_change: TdrDelay
        steps:
          - >-
            On Windows, raise TdrDelay as administrator and reboot. The screen can then freeze for
            that many seconds.
          - command: reg add HKLM\SYSTEM\CurrentControlSet\Control\GraphicsDrivers /v TdrDelay /t REG_DWORD /d 60

  - id: cuda-invalid-device-ordinal
    title: The code asks for a GPU number that does not exist
    summary: >-
      More processes were started than there are visible GPUs, or an index is written into the
      script. Visible GPUs are renumbered from 0, so with CUDA_VISIBLE_DEVICES=2 the only device is
      cuda:0.
    errors:
      - "RuntimeError: CUDA error: invalid device ordinal"
      - "torch.AcceleratorError: CUDA error: invalid device ordinal"
      - "RuntimeError: cuda runtime error (101) : invalid device ordinal"
      - "AssertionError: Invalid device id"
      - "cudaErrorInvalidDevice: invalid device ordinal"
    url: https://github.com/tatsu-lab/stanford_alpaca/issues/67
    fixes:
      - id: match-count
        status: confirmed
        key_change: --nproc_per_node
        steps:
          - >-
            Start no more processes on a node than it has visible GPUs, and keep every cuda:N and
            device_ids entry below that count.
          - command: python -c "import torch; print(torch.cuda.device_count())"
          - command: torchrun --nproc_per_node=GPU_COUNT train.py

  - id: cuda-visible-devices-set-late
    title: CUDA_VISIBLE_DEVICES was changed after PyTorch had counted the GPUs
    summary: PyTorch remembered one number of devices, and the driver then showed another.
    errors:
      - 'RuntimeError: device >= 0 && device < num_gpus INTERNAL ASSERT FAILED at "../aten/src/ATen/cuda/CUDAContext.cpp":50, please report a bug to PyTorch.'
      - "torch.cuda.DeferredCudaCallError: CUDA call failed lazily at initialization with error: device >= 0 && device < num_gpus INTERNAL ASSERT FAILED"
    fixes:
      - id: set-first
        key_change: CUDA_VISIBLE_DEVICES
        steps:
          - >-
            Set the variable in the shell, or before the first import of torch, and restart the
            process or notebook.
          - command: CUDA_VISIBLE_DEVICES=0 python train.py

  - id: cuda-no-gpus-visible
    title: CUDA finds no GPU although a driver is installed
    summary: >-
      The process may not see any card: CUDA_VISIBLE_DEVICES names a GPU that does not exist or is
      empty, or the job, container or notebook was given none.
    errors:
      - "RuntimeError: No CUDA GPUs are available"
      - "RuntimeError: CUDA error: no CUDA-capable device is detected"
      - "torch.AcceleratorError: CUDA error: no CUDA-capable device is detected"
      - "RuntimeError: cuda runtime error (100) : no CUDA-capable device is detected"
      - "RuntimeError: CUDA driver initialization failed, you might not have a CUDA gpu."
      - "ValueError: ProcessGroupNCCL is only supported with GPUs, no GPUs found!"
      - "failed call to cuInit: CUDA_ERROR_NO_DEVICE"
      - "Call to cuInit results in CUDA_ERROR_NO_DEVICE"
      - "cudaErrorNoDevice: no CUDA-capable device is detected"
      - "MisconfigurationException: No supported gpu backend found!"
    url: https://github.com/jiaw-z/CoR-GS/issues/23
    fixes:
      - id: check-visible
        status: confirmed
        key_change: CUDA_VISIBLE_DEVICES
        steps:
          - >-
            In the same shell or job, list the GPUs. Correct CUDA_VISIBLE_DEVICES (the first GPU is
            0), also where the script sets it. If none is listed, ask for one: --gres=gpu:1 in
            Slurm, --gpus all in Docker, a GPU runtime in Colab.
          - command: nvidia-smi -L; echo "$CUDA_VISIBLE_DEVICES"

  - id: cuda-no-driver-found
    title: PyTorch finds no NVIDIA driver
    summary: >-
      The code uses CUDA where no driver is visible: a container without GPU access, a login node,
      or a machine without an NVIDIA card or driver.
    errors:
      - "RuntimeError: Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU and installed a driver from http://www.nvidia.com/Download/index.aspx"
      - "WARNING: The NVIDIA Driver was not detected.  GPU functionality will not be available."
      - "Found no NVIDIA driver on your system."
    url: https://github.com/AbdBarho/stable-diffusion-webui-docker/issues/348
    fixes:
      - id: give-gpu
        key_change: --gpus all
        steps:
          - >-
            Run nvidia-smi in the same place. In a container, start it with --gpus all (Apptainer:
            --nv). On the host, install the driver and reboot. In Colab or on a cluster, ask for a
            GPU.
          - command: docker run --gpus all IMAGE nvidia-smi
      - id: capabilities
        status: confirmed
        key_change: NVIDIA_DRIVER_CAPABILITIES
        steps:
          - >-
            If nvidia-smi works in the container but CUDA does not, have the compute libraries
            mounted too.
          - command: docker run --gpus all -e NVIDIA_DRIVER_CAPABILITIES=compute,utility IMAGE
      - id: use-cpu
        key_change: device="cpu"
        steps:
          - Without an NVIDIA card, replace .cuda() with a device chosen at run time.
          - code: device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

  - id: cuda-unknown-error-uvm
    title: CUDA fails with an unknown error after a suspend, though nvidia-smi works
    summary: >-
      The nvidia_uvm kernel module is missing or was left in a bad state, typically by sleep. The
      message's hint about CUDA_VISIBLE_DEVICES is rarely the cause.
    errors:
      - "RuntimeError: CUDA unknown error - this may be due to an incorrectly set up environment, e.g. changing env variable CUDA_VISIBLE_DEVICES after program start. Setting the available devices to be zero."
      - "UserWarning: CUDA initialization: CUDA unknown error - this may be due to an incorrectly set up environment"
      - "failed call to cuInit: CUDA_ERROR_UNKNOWN: unknown error"
      - "RuntimeError: CUDA error: unknown error"
      - "torch.AcceleratorError: CUDA error: unknown error"
      - "RuntimeError: cuda runtime error (999) : unknown error"
      - "Call to cuInit results in CUDA_ERROR_UNKNOWN"
    url: https://github.com/pytorch/pytorch/issues/49081
    fixes:
      - id: reload-uvm
        status: confirmed
        key_change: nvidia_uvm
        steps:
          - >-
            Stop all CUDA programs and reload the module on the host. If it is still in use, or
            under Windows, reboot.
          - command: sudo modprobe -r nvidia_uvm && sudo modprobe nvidia_uvm
      - id: create-nodes
        status: confirmed
        key_change: nvidia-modprobe
        steps:
          - If /dev/nvidia-uvm does not exist, create it on the host and restart the container.
          - command: sudo nvidia-modprobe -c 0 -u

  - id: cuda-804-forward-compatibility
    title: CUDA error 804, forward compatibility on unsupported hardware
    summary: >-
      The libcuda that was loaded is newer than the kernel driver. Either the driver was just
      updated (nvidia-smi then reports a mismatch), or a container's cuda-compat library is used on
      a GeForce card.
    errors:
      - "Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 804: forward compatibility was attempted on non supported HW"
      - "CUDA failure 804: forward compatibility was attempted on non supported HW"
      - "RuntimeError: CUDA failed with error forward compatibility was attempted on non supported HW"
      - "Error 804: forward compatibility was attempted on non supported HW"
      - "CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE"
    url: https://github.com/Haidra-Org/horde-worker-reGen/issues/349
    fixes:
      - id: align-driver
        status: confirmed
        key_change: driver version
        steps:
          - >-
            Reboot if the driver was just updated. In a container, update the host's driver or use
            an image whose CUDA is no newer than nvidia-smi shows.

  - id: cuda-803-driver-combination
    title: CUDA error 803, unsupported display driver and CUDA driver combination
    summary: >-
      libcuda and the kernel module are of different releases: after a driver update without a
      reboot, or when a container's older compat library hides the host's.
    errors:
      - "Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 803: system has unsupported display driver / cuda driver combination"
      - "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH: system has unsupported display driver / cuda driver combination"
      - "Error 803: system has unsupported display driver / cuda driver combination"
    url: https://github.com/easydiffusion/easydiffusion/issues/134
    fixes:
      - id: one-libcuda
        key_change: libcuda.so.1
        steps:
          - >-
            Reboot if the driver was just updated. Otherwise see which libcuda comes first, and take
            any cuda/compat folder out of LD_LIBRARY_PATH and /etc/ld.so.conf.d.
          - command: ldconfig -p | grep libcuda.so; echo "$LD_LIBRARY_PATH"
      - id: newer-driver
        key_change: newer driver
        steps:
          - If there is only one libcuda, install a current NVIDIA driver and reboot.

  - id: cuda-device-busy
    title: The GPU is busy or unavailable
    summary: >-
      The card is in exclusive-process mode and another process has it ("E. Process" in nvidia-smi),
      or it is stuck after a fault.
    errors:
      - "RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable"
      - "torch.AcceleratorError: CUDA error: CUDA-capable device(s) is/are busy or unavailable"
      - "RuntimeError: CUDA error: all CUDA-capable devices are busy or unavailable"
      - "RuntimeError: cuda runtime error (46) : all CUDA-capable devices are busy or unavailable"
      - "Status: all CUDA-capable devices are busy or unavailable"
    url: https://github.com/NVIDIA/DIGITS/issues/2005
    fixes:
      - id: one-process
        key_change: compute mode
        steps:
          - >-
            Check the mode and who holds the card. Use a free GPU with one process each, or on your
            own machine allow sharing.
          - command: nvidia-smi --query-gpu=index,compute_mode,memory.used --format=csv
          - command: sudo nvidia-smi -i GPU_INDEX -c DEFAULT
      - id: reboot
        key_change: reboot
        steps:
          - If the mode is Default and nothing runs, look for an Xid in dmesg and reboot.

  - id: cuda-stub-library
    title: The program loads CUDA's stub library in place of the driver
    summary: The toolkit's stubs folder is for linking only, and it is on the run-time library path.
    errors:
      - "RuntimeError: CUDA error: CUDA driver is a stub library"
      - "torch.AcceleratorError: CUDA error: CUDA driver is a stub library"
      - "CUDA_ERROR_STUB_LIBRARY: CUDA driver is a stub library"
    fixes:
      - id: drop-stubs
        key_change: LD_LIBRARY_PATH
        steps:
          - >-
            Remove every folder named stubs from LD_LIBRARY_PATH and /etc/ld.so.conf.d, then start
            the program again.
          - command: 'echo "$LD_LIBRARY_PATH" | tr : ''\n'' | grep stubs'

  - id: cuda-graph-capture-sync
    title: An operation is not permitted while a CUDA graph is being captured
    summary: >-
      Code inside the capture waits for the GPU, for example through .item(), .cpu(), printing a
      tensor or a shape that depends on data.
    errors:
      - "RuntimeError: CUDA error: operation not permitted when stream is capturing"
      - "torch.AcceleratorError: CUDA error: operation not permitted when stream is capturing"
      - "RuntimeError: CUDA error: operation failed due to a previous error during capture"
      - "torch.AcceleratorError: CUDA error: operation failed due to a previous error during capture"
    fixes:
      - id: no-sync
        key_change: no synchronisation in capture
        steps:
          - >-
            Move such calls out of the captured region, or turn graphs off: --enforce-eager in vLLM,
            the default mode in torch.compile.

  - id: cuda-ecc-uncorrectable
    title: The GPU reports an uncorrectable ECC error (Xid 48, 94 or 95)
    summary: >-
      GPU memory returned data that could not be corrected. It is a hardware event, not a bug in the
      program; with Xid 95 every process on the card is affected.
    errors:
      - "RuntimeError: CUDA error: uncorrectable ECC error encountered"
      - "torch.AcceleratorError: CUDA error: uncorrectable ECC error encountered"
      - "NVRM: Xid (PCI:0000:3b:00): 48, pid={{process}}, An uncorrectable double bit error (DBE) has been detected on GPU in the framebuffer"
      - "NVRM: Xid (PCI:0000:01:00): 94, pid={{process}}, Contained: {{unit}}. RST: No, D-RST: No"
      - "NVRM: Xid (PCI:0000:01:00): 95, pid={{process}}, Uncontained: {{unit}}. RST: Yes, D-RST: No"
    url: https://github.com/stas00/ml-engineering/blob/15de338c6411c943fc083f7365017c1547acf9af/compute/accelerator/nvidia/debug.md
    fixes:
      - id: reset
        status: confirmed
        key_change: nvidia-smi -r
        steps:
          - >-
            Find the card, stop its jobs, reset it or reboot, and resume from a checkpoint. On a
            shared cluster, report the node. Have the card replaced if the errors return.
          - command: nvidia-smi -q -d ECC,ROW_REMAPPER
          - command: sudo nvidia-smi -r -i GPU_INDEX

  - id: xid-63-row-remap
    title: Xid 63, a GPU memory row is waiting to be remapped
    summary: >-
      The GPU found a weak memory row and will swap in a spare at its next reset. Xid 64 means that
      the swap could not be recorded.
    errors:
      - "NVRM: Xid (PCI:0000:10:1c): 63, pid={{process}}, Row Remapper: New row marked for remapping, reset gpu to activate."
    url: https://github.com/stas00/ml-engineering/blob/15de338c6411c943fc083f7365017c1547acf9af/compute/accelerator/nvidia/debug.md
    fixes:
      - id: reset
        status: confirmed
        key_change: nvidia-smi -r
        steps:
          - >-
            Reset the GPU when it is idle. If the remapper then shows a failure, have the card
            replaced.
          - command: sudo nvidia-smi -r -i GPU_INDEX
          - command: nvidia-smi -q -d ROW_REMAPPER

  - id: xid-79-fallen-off-bus
    title: Xid 79, the GPU has fallen off the bus
    summary: >-
      The card stopped answering on PCIe. Under load, suspect the power supply, cables, risers or
      heat; when idle, PCIe power saving.
    errors:
      - "NVRM: Xid (PCI:0000:ca:00): 79, pid={{process}}, GPU has fallen off the bus."
      - "NVRM: Xid (PCI:0000:2b:00): 79, GPU has fallen off the bus."
      - "NVRM: GPU 0000:2b:00.0: GPU has fallen off the bus."
      - "Unable to determine the device handle for GPU 0000:01:00.0: GPU is lost. Reboot the system to recover this GPU"
      - "Unable to determine the device handle for GPU0000:01:00.0: Unknown Error"
    url: https://github.com/NVIDIA/cloud-native-docs/blob/14718ee63ce342089974b0ce8b94c996bbe14187/gpu-operator/troubleshooting.rst
    fixes:
      - id: power-cycle
        key_change: power cycle
        steps:
          - >-
            Power the machine off and on. If it recurs, reseat the card and its power cables with
            the power off, and check temperatures and the supply's rating. In a cloud, move to
            another host.
      - id: limit-power
        key_change: nvidia-smi -pl
        steps:
          - >-
            Lower the power limit as a test. If the card is then stable, power or cooling is the
            cause.
          - command: sudo nvidia-smi -i GPU_INDEX -pl WATTS

  - id: xid-31-mmu-fault
    title: Xid 31 or 13, a program made a bad memory access on the GPU
    summary: >-
      This is the kernel log's record of an illegal address, most often a bug in the named process.
      Suspect hardware only if different programs fail on the same card.
    errors:
      - "NVRM: Xid (PCI:0000:03:00): 31, pid={{process}} MMU Fault: ENGINE {{engine}} faulted @ {{address}} Fault is of type {{type}}"
      - "NVRM: Xid (PCI:0000:01:00): 13, {{process}} Graphics SM Warp Exception on {{unit}}: Out Of Range Address"
    fixes:
      - id: sanitize
        key_change: compute-sanitizer
        steps:
          - >-
            Restart the program under the memory checker to find the kernel, and try it on another
            GPU.
          - command: compute-sanitizer --tool memcheck python train.py

  - id: xid-74-nvlink
    title: Xid 74, an NVLink has failed
    summary: >-
      A link between GPUs reported a fatal error. The fault is in the link, its bridge or the device
      at its far end.
    errors:
      - "NVRM: Xid (PCI:0000:b9:00): 74, pid={{process}}, NVLink: fatal error detected on link 6"
      - "RuntimeError: CUDA error: uncorrectable NVLink error detected during the execution"
    fixes:
      - id: reboot-and-check
        key_change: nvidia-smi nvlink
        steps:
          - >-
            Drain and reboot the node, then read the link counters. If they rise again, report the
            hardware to its vendor.
          - command: nvidia-smi nvlink --status && nvidia-smi nvlink -e

  - id: xid-119-gsp-timeout
    title: Xid 119, the GPU's GSP firmware stops answering
    summary: >-
      The driver timed out waiting for the GPU's system processor. nvidia-smi hangs or shows ERR!.
    errors:
      - "NVRM: Xid (PCI:0000:00:1e): 119, pid={{process}}, Timeout waiting for RPC from GSP!"
      - "NVRM: Xid (PCI:0000:00:1e): 119, pid={{process}}, Timeout after 6s of waiting for RPC response from {{gpu}} GSP!"
    url: https://github.com/NVIDIA/open-gpu-kernel-modules/issues/446
    fixes:
      - id: update-driver
        status: documented
        key_change: newer driver
        steps:
          - >-
            Reboot to recover, and update the driver. One such bug in the 525 series was fixed in
            525.105.17.
      - id: gsp-off
        key_change: NVreg_EnableGpuFirmware=0
        steps:
          - >-
            With the proprietary module only, turn GSP off, rebuild the initramfs and reboot. The
            open module and Blackwell cards need GSP.
          - command: echo "options nvidia NVreg_EnableGpuFirmware=0" | sudo tee /etc/modprobe.d/nvidia-gsp.conf

  - id: nvidia-smi-cannot-communicate
    title: nvidia-smi cannot communicate with the driver
    summary: >-
      The kernel module is not loaded. Usually a kernel update left it unbuilt, or Secure Boot
      refuses it; sudo modprobe nvidia tells which.
    errors:
      - "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver. Make sure that the latest NVIDIA driver is installed and running."
      - "modprobe: FATAL: Module nvidia not found in directory /lib/modules/6.8.0-45-generic"
      - "nvidia-container-cli: initialization error: nvml error: driver not loaded: unknown."
      - "pynvml.NVMLError_DriverNotLoaded: Driver Not Loaded"
      - "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
      - "nvidia-container-cli: initialization error: driver error: failed to process request"
      - "nvidia-container-cli: initialization error: nvml error: driver not loaded"
      - "Failed to initialize NVML: Driver Not Loaded"
      - "kernel driver does not appear to be running on this host ({{host}}): /proc/driver/nvidia/version does not exist"
    url: https://github.com/CachyOS/linux-cachyos/issues/118
    fixes:
      - id: rebuild-module
        status: confirmed
        key_change: dkms
        steps:
          - >-
            Build the module for the running kernel and load it. If dkms status lists no nvidia
            module, reinstall the driver package and reboot.
          - command: sudo apt install linux-headers-$(uname -r) dkms
          - command: sudo dkms autoinstall && sudo modprobe nvidia
      - id: secure-boot
        status: confirmed
        key_change: Secure Boot
        url: https://github.com/gridhead/nvidia-auto-installer-for-fedora-linux/issues/75
        steps:
          - >-
            If Secure Boot is on, enrol the module's signing key, or turn Secure Boot off, which
            gives up its check of boot code.
          - command: mokutil --sb-state

  - id: nvidia-module-key-rejected
    title: Secure Boot rejects the NVIDIA kernel module
    summary: The module is unsigned, or signed with a key that the firmware does not trust.
    errors:
      - "modprobe: ERROR: could not insert 'nvidia': Key was rejected by service"
      - "modprobe: ERROR: could not insert 'nvidia': Required key not available"
    url: https://github.com/awesometic/realtek-r8126-dkms/issues/3
    fixes:
      - id: enrol-key
        status: confirmed
        key_change: mokutil --import
        steps:
          - >-
            Enrol the key that DKMS signs with (on Debian, /var/lib/dkms/mok.pub). Reboot and choose
            Enroll MOK, which needs the machine's console.
          - command: sudo mokutil --import /var/lib/shim-signed/mok/MOK.der

  - id: nvidia-smi-not-installed
    title: The nvidia-smi command is not found
    summary: >-
      It comes with the driver, not with CUDA or PyTorch. The machine has no driver, or the
      container, job or notebook has no GPU.
    errors:
      - "bash: nvidia-smi: command not found"
      - "Command 'nvidia-smi' not found, but can be installed with:"
      - "FileNotFoundError: [Errno 2] No such file or directory: 'nvidia-smi'"
      - 'exec: "nvidia-smi": executable file not found in $PATH'
    fixes:
      - id: get-driver
        key_change: NVIDIA driver
        steps:
          - >-
            In a container, add --gpus all; in Colab or Slurm, ask for a GPU. Under WSL, install
            only the Windows driver and use /usr/lib/wsl/lib/nvidia-smi. On an Ubuntu host, install
            the driver and reboot.
          - command: sudo ubuntu-drivers install

  - id: nvidia-needs-open-modules
    title: nvidia-smi finds no devices on an RTX 50 or other Blackwell card
    summary: >-
      These GPUs work only with NVIDIA's open kernel modules, and the proprietary one is installed.
    errors:
      - "NVRM: installed in this system requires use of the NVIDIA open kernel modules."
      - "NVRM: GPU 0000:01:00.0: RmInitAdapter failed! (0x22:0x56:884)"
    log: |
      No devices were found
    url: https://github.com/NVIDIA/open-gpu-kernel-modules/issues/872
    fixes:
      - id: open-driver
        key_change: -open driver
        steps:
          - Install the driver whose name ends in -open, version 570 or later, and reboot.
          - command: ubuntu-drivers devices
          - command: sudo apt install nvidia-driver-VERSION-open

  - id: nvidia-bar-unassigned
    title: The driver cannot map the GPU's memory region
    summary: >-
      The firmware gave the card no PCI address space, as happens with large or many GPUs and in
      passthrough.
    errors:
      - "NVRM: This PCI I/O region assigned to your NVIDIA device is invalid:"
    log: |
      NVRM: BAR1 is 0M @ 0x0 (PCI:0000:01:00.0)
    fixes:
      - id: above-4g
        key_change: Above 4G Decoding
        steps:
          - >-
            Turn on Above 4G Decoding in the BIOS, and boot by UEFI. If that is not enough, add
            pci=realloc to the kernel command line.

  - id: nvidia-nouveau-in-use
    title: The nouveau driver keeps the NVIDIA driver from loading
    summary: The kernel's own driver took the card first.
    errors:
      - "ERROR: The Nouveau kernel driver is currently in use by your system."
      - "NVRM: The NVIDIA probe routine was not called for 1 device(s)."
    fixes:
      - id: block-nouveau
        key_change: blacklist nouveau
        steps:
          - >-
            If lsmod shows nouveau, block it, reboot and install the driver. The desktop may have
            basic graphics until then.
          - command: printf 'blacklist nouveau\noptions nouveau modeset=0\n' | sudo tee /etc/modprobe.d/blacklist-nouveau.conf
          - command: sudo update-initramfs -u

  - id: nvidia-installer-module-in-use
    title: The driver installer finds an NVIDIA module still loaded
    summary: The desktop or a GPU process is using the old driver.
    errors:
      - "ERROR: An NVIDIA kernel module '{{module}}' appears to already be loaded in your kernel."
      - "ERROR: You appear to be running an X server; please exit X before installing."
      - "rmmod: ERROR: Module nvidia is in use by: nvidia_uvm nvidia_modeset"
    fixes:
      - id: leave-desktop
        key_change: multi-user.target
        steps:
          - >-
            Save your work. From SSH or a text console, stop the desktop and all GPU programs,
            unload the modules and run the installer again.
          - command: sudo systemctl isolate multi-user.target
          - command: sudo modprobe -r nvidia_drm nvidia_modeset nvidia_uvm nvidia

  - id: dkms-headers-missing
    title: DKMS cannot find the kernel headers
    summary: A module is built against the headers of one exact kernel, and those are not installed.
    errors:
      - "Error! Your kernel headers for kernel 6.1.0-18-amd64 cannot be found at /lib/modules/6.1.0-18-amd64/build or /lib/modules/6.1.0-18-amd64/source."
      - "ERROR: Unable to find the kernel source tree for the currently running kernel."
    fixes:
      - id: install-headers
        key_change: linux-headers
        steps:
          - >-
            Install the headers for the kernel in the message (kernel-devel on RHEL), then build
            again.
          - command: sudo apt install linux-headers-$(uname -r) && sudo dkms autoinstall

  - id: dkms-driver-too-old
    title: The NVIDIA module does not build for a new kernel
    summary: >-
      Usually the driver predates the kernel. The first error in make.log confirms it; an
      unrecognised compiler option there is another cause.
    errors:
      - "Error! Bad return status for module build on kernel: {{kernel}}"
      - 'ERROR: An error occurred while performing the step: "Building kernel modules".'
    log: |
      Consult /var/lib/dkms/nvidia/545.29.02/build/make.log for more information.
    url: https://github.com/NVIDIA/open-gpu-kernel-modules/issues/635
    fixes:
      - id: newer-driver
        key_change: newer driver
        steps:
          - >-
            Read the log, and install a newer driver. Until then, boot the previous kernel from the
            boot menu.
          - command: grep -m5 error /var/lib/dkms/nvidia/*/build/make.log

  - id: dkms-compiler-too-old
    title: The driver's module build fails on an unknown gcc option
    summary: >-
      The kernel was built with gcc 12 or later, and the default compiler is older, as on Ubuntu
      22.04.
    errors:
      - "cc: error: unrecognized command-line option '-ftrivial-auto-var-init=zero'"
      - "gcc: error: unrecognized command-line option '-ftrivial-auto-var-init=zero'"
    log: |
      warning: the compiler differs from the one used to build the kernel
    url: https://github.com/pop-os/pop/issues/3117
    fixes:
      - id: gcc-12
        key_change: gcc-12
        steps:
          - Make the kernel's compiler the default, for the whole system, and build again.
          - command: sudo apt install gcc-12 && sudo update-alternatives --install /usr/bin/gcc gcc /usr/bin/gcc-12 120
          - command: sudo dkms autoinstall

  - id: apt-cuda-key-rotated
    title: apt update rejects the CUDA repository's signature
    summary: >-
      NVIDIA changed the signing key in April 2022, and older images and machines have only the
      previous one.
    errors:
      - "The following signatures couldn't be verified because the public key is not available: NO_PUBKEY A4B469963BF863CC"
    url: https://github.com/NVIDIA/cuda-repo-management/issues/4
    fixes:
      - id: cuda-keyring
        status: documented
        key_change: cuda-keyring
        steps:
          - >-
            Download the cuda-keyring package for your distribution from NVIDIA's repository and
            install it. Remove the old cuda.list first, or apt reports conflicting entries. In
            Docker, a newer base image has the key.
          - command: sudo apt-key del 7fa2af80 && sudo dpkg -i cuda-keyring_*_all.deb && sudo apt update

  - id: nvml-library-missing
    title: A program cannot load libnvidia-ml.so.1
    summary: >-
      NVML is part of the driver. It is absent in a container without GPU access and on a machine
      without the driver's user-space packages.
    errors:
      - "NVIDIA-SMI couldn't find libnvidia-ml.so library in your system."
      - "pynvml.NVMLError_LibraryNotFound: NVML Shared Library Not Found"
      - "OSError: libnvidia-ml.so.1: cannot open shared object file: No such file or directory"
    fixes:
      - id: expose-driver
        key_change: --gpus all
        steps:
          - >-
            Start the container with --gpus all. On the host, look for the library, and reinstall
            the driver if it is not listed.
          - command: ldconfig -p | grep libnvidia-ml

  - id: cublas-not-initialized
    title: cuBLAS cannot create its handle
    summary: >-
      cuBLAS needs some free GPU memory when first used. It also fails when an earlier kernel
      asserted on a bad label or embedding index; an Assertion line above shows that.
    errors:
      - "RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`"
      - "torch.AcceleratorError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`"
      - "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"
      - "torch.AcceleratorError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"
      - "RuntimeError: cublas runtime error : library not initialized"
      - "RuntimeError: cublas runtime error : resource allocation failed"
    url: https://github.com/OpenBMB/VisCPM/issues/3
    fixes:
      - id: memory-or-index
        key_change: batch size
        steps:
          - >-
            Free GPU memory or lower the batch size. If memory is plentiful, run a batch on the CPU:
            it will name the label or embedding index that is out of range.
          - command: nvidia-smi

  - id: cublas-invalid-value
    title: A matrix multiplication fails with CUBLAS_STATUS_INVALID_VALUE
    summary: >-
      Most often LD_LIBRARY_PATH mixes a system cuBLAS with the one that came with PyTorch. On old
      releases, mismatched layer sizes gave it too.
    errors:
      - "RuntimeError: CUDA error: CUBLAS_STATUS_INVALID_VALUE when calling `{{call}}`"
      - "torch.AcceleratorError: CUDA error: CUBLAS_STATUS_INVALID_VALUE when calling `{{call}}`"
    url: https://github.com/vllm-project/vllm/issues/35608
    fixes:
      - id: unset-path
        status: confirmed
        key_change: unset LD_LIBRARY_PATH
        steps:
          - Start the program without the system's CUDA on the library path.
          - command: env -u LD_LIBRARY_PATH python train.py
      - id: check-shapes
        key_change: run on the CPU
        steps:
          - Run a batch on the CPU to rule out a shape mismatch.

  - id: cublas-execution-failed
    title: A matrix multiplication fails with CUBLAS_STATUS_EXECUTION_FAILED
    summary: >-
      cuBLAS is usually only the first to notice an earlier fault, such as an index out of range. It
      also fails when memory is nearly full or the build is too old for the GPU.
    errors:
      - "RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `{{call}}`"
      - "torch.AcceleratorError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `{{call}}`"
      - "RuntimeError: CUDA error: CUBLAS_STATUS_INTERNAL_ERROR when calling `{{call}}`"
      - "torch.AcceleratorError: CUDA error: CUBLAS_STATUS_INTERNAL_ERROR when calling `{{call}}`"
      - "RuntimeError: cublas runtime error : the GPU program failed to execute"
    fixes:
      - id: find-first-fault
        key_change: CUDA_LAUNCH_BLOCKING=1
        steps:
          - >-
            Rerun with blocking launches, or on the CPU, and mend the index or shape error that
            appears. If none does, lower the batch size and install a current PyTorch for your GPU.
          - command: CUDA_LAUNCH_BLOCKING=1 python train.py

  - id: cublas-bf16-not-supported
    title: cuBLAS does not support a bfloat16 multiplication on this GPU
    summary: bfloat16 needs compute capability 8.0 or higher. V100, T4 and RTX 20 cards lack it.
    errors:
      - "RuntimeError: CUDA error: CUBLAS_STATUS_NOT_SUPPORTED when calling `{{call}} CUDA_R_16BF, {{rest}}`"
      - "RuntimeError: Current CUDA Device does not support bfloat16. Please switch dtype to float16."
      - "error   : Feature '.bf16' requires .target sm_80 or higher"
    fixes:
      - id: float16
        key_change: torch.float16
        steps:
          - Load and run the model in float16, or in float32 if float16 overflows.
          - code: |
              model = model.to(torch.float16)

  - id: cublas-deterministic-workspace
    title: Deterministic mode needs a cuBLAS workspace setting
    summary: cuBLAS gives repeatable results only with a fixed workspace, chosen before it starts.
    errors:
      - "RuntimeError: Deterministic behavior was enabled with either `torch.use_deterministic_algorithms(True)` or `at::Context::setDeterministicAlgorithms(true)`, but this operation is not deterministic because it uses CuBLAS and you have CUDA >= 10.2."
    url: https://github.com/pytorch/pytorch/pull/41377
    fixes:
      - id: workspace
        status: documented
        key_change: CUBLAS_WORKSPACE_CONFIG
        steps:
          - Set the variable before starting Python.
          - command: export CUBLAS_WORKSPACE_CONFIG=:4096:8

  - id: cublas-12-missing
    title: A program cannot find cuBLAS 12
    summary: >-
      It was built for CUDA 12, and the loader sees no toolkit or another major version.
      faster-whisper is the usual case.
    errors:
      - "RuntimeError: Library libcublas.so.12 is not found or cannot be loaded"
      - "libcublas.so.12: cannot open shared object file: No such file or directory"
      - "libcublasLt.so.12: cannot open shared object file: No such file or directory"
    url: https://github.com/OHF-Voice/wyoming-faster-whisper/issues/30
    fixes:
      - id: pip-cublas
        status: confirmed
        key_change: nvidia-cublas-cu12
        steps:
          - >-
            Install the library in the environment and add its folder to the path before starting
            Python.
          - command: pip install nvidia-cublas-cu12
          - command: export LD_LIBRARY_PATH="$(python -c 'import nvidia.cublas.lib as m; print(m.__path__[0])'):$LD_LIBRARY_PATH"

  - id: cudart-version-missing
    title: A package cannot find the CUDA runtime version it was built for
    summary: >-
      The number in the file name is the CUDA major version that the package needs. It differs from
      PyTorch's or the system's, or the folder is not on the library path.
    errors:
      - "ImportError: libcudart.so.11.0: cannot open shared object file: No such file or directory"
      - "ImportError: libcudart.so.12: cannot open shared object file: No such file or directory"
      - "ImportError: libcudart.so.13: cannot open shared object file: No such file or directory"
      - "OSError: libcudart.so.10.2: cannot open shared object file: No such file or directory"
      - "error while loading shared libraries: libcudart.so.12: cannot open shared object file: No such file or directory"
      - "libcudart.so.12: cannot open shared object file"
      - "libcublas.so.9.0: cannot open shared object file"
      - "libcusolver.so.8.0: cannot open shared object file"
      - "libcusparse.so.10.0: cannot open shared object file"
      - "libcufft.so.10.0: cannot open shared object file"
      - "libnvrtc.so.11.2: cannot open shared object file"
    url: https://github.com/vllm-project/vllm/issues/44335
    fixes:
      - id: same-cuda
        status: confirmed
        key_change: matching CUDA build
        steps:
          - >-
            Reinstall the failing package (often torchvision, torchaudio or vLLM) in its build for
            the same CUDA version as PyTorch. Do not link one major version's file to another's
            name.
          - command: python -c "import torch; print(torch.version.cuda)"
      - id: library-path
        status: confirmed
        key_change: LD_LIBRARY_PATH
        url: https://github.com/tensorflow/tensorflow/issues/45930
        steps:
          - If that version is installed, add its folder to the path.
          - command: export LD_LIBRARY_PATH=/usr/local/cuda-VERSION/lib64:$LD_LIBRARY_PATH

  - id: torch-nvidia-wheels-missing
    title: Importing torch fails on a missing NVIDIA library
    summary: >-
      PyTorch's CUDA build takes its libraries from separate nvidia-* packages, and a lock file,
      --no-deps or an uninstall left some out. Very old builds take them from a CUDA toolkit of one
      exact version.
    errors:
      - "ValueError: libcublas.so.*[0-9] not found in the system path {{paths}}"
      - "ValueError: libnvrtc.so.*[0-9].*[0-9] not found in the system path {{paths}}"
      - "ImportError: libcudnn.so.9: cannot open shared object file: No such file or directory"
      - "ImportError: libcusparseLt.so.0: cannot open shared object file: No such file or directory"
      - "ImportError: libcupti.so.12: cannot open shared object file: No such file or directory"
      - "ImportError: libnccl.so.2: cannot open shared object file: No such file or directory"
      - "libnvJitLink.so.12: cannot open shared object file"
      - "libcurand.so.8.0: cannot open shared object file"
      - "libnvToolsExt.so.1: cannot open shared object file"
      - "libcufile.so.0: cannot open shared object file"
      - "libnvshmem_host.so.3: cannot open shared object file"
    fixes:
      - id: reinstall
        key_change: --force-reinstall
        steps:
          - >-
            Reinstall the same PyTorch with its dependencies, from the index it came from. On a
            Jetson, keep NVIDIA's build and install the named library (cuSPARSELt, cuDNN) for your
            JetPack instead.
          - command: pip install --force-reinstall torch==VERSION --index-url INDEX_URL

  - id: cudnn-9-not-on-path
    title: faster-whisper or another program cannot load cuDNN 9
    summary: CTranslate2 4.5 and later need cuDNN 9 and do not look in the environment's nvidia folder.
    errors:
      - "Unable to load any of {libcudnn_ops.so.9.1.0, libcudnn_ops.so.9.1, libcudnn_ops.so.9, libcudnn_ops.so}"
      - "Unable to load any of {libcudnn_cnn.so.9.1.0, libcudnn_cnn.so.9.1, libcudnn_cnn.so.9, libcudnn_cnn.so}"
      - "Invalid handle. Cannot load symbol cudnnCreateTensorDescriptor"
    url: https://github.com/MahmoudAshraf97/whisper-diarization/issues/259
    fixes:
      - id: add-path
        status: confirmed
        key_change: LD_LIBRARY_PATH
        steps:
          - >-
            Put the folder with cuDNN 9 on the path before starting Python. PyTorch 2.4 and later
            bring it; installing it beside an older PyTorch replaces the cuDNN 8 which that needs.
          - command: pip install "nvidia-cudnn-cu12==9.*"
          - command: export LD_LIBRARY_PATH="$(python -c 'import nvidia.cudnn.lib as m; print(m.__path__[0])'):$LD_LIBRARY_PATH"
      - id: system-package
        status: confirmed
        key_change: libcudnn9-cuda-12
        url: https://github.com/disler/always-on-ai-assistant/issues/3
        steps:
          - Or install it for the system from NVIDIA's repository.
          - command: sudo apt install libcudnn9-cuda-12

  - id: cudnn-version-conflict
    title: PyTorch loads another cuDNN than the one it ships with
    summary: A cuDNN on LD_LIBRARY_PATH hides PyTorch's own, wholly or in part.
    errors:
      - "RuntimeError: cuDNN version incompatibility: PyTorch was compiled  against (8, 7, 0) but found runtime version (8, 6, 0). PyTorch already comes bundled with cuDNN."
      - "RuntimeError: cuDNN version mismatch: PyTorch was compiled against 7102 but linked against 7600"
      - "Could not load library libcudnn_cnn_train.so.8. Error: {{library}}: undefined symbol: {{symbol}}, version libcudnn_cnn_infer.so.8"
      - "RuntimeError: GET was unable to find an engine to execute this computation"
      - "CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH"
      - "RuntimeError: cuDNN version incompatibility: PyTorch was compiled against"
    url: https://github.com/pytorch/pytorch/issues/102535
    fixes:
      - id: unset-path
        status: confirmed
        key_change: unset LD_LIBRARY_PATH
        steps:
          - >-
            Take the system's CUDA and cuDNN folders off the library path, or unload the cluster's
            cudnn module. "Unable to find an engine" can also mean that GPU memory is full.
          - command: env -u LD_LIBRARY_PATH python train.py

  - id: cudnn-no-algorithm
    title: cuDNN finds no algorithm for a convolution
    summary: >-
      Every algorithm needs more workspace than is free, so this is usually out of memory by another
      name.
    errors:
      - "RuntimeError: Unable to find a valid cuDNN algorithm to run convolution"
      - "RuntimeError: FIND was unable to find an engine to execute this computation"
      - "RuntimeError: cuDNN error: CUDNN_STATUS_ALLOC_FAILED"
    url: https://github.com/ultralytics/yolov5/issues/11250
    fixes:
      - id: smaller-batch
        status: confirmed
        key_change: batch size
        steps:
          - Lower the batch or image size, and stop other processes on the GPU.

  - id: cudnn-pytorch-not-initialized
    title: cuDNN fails to start in PyTorch
    summary: >-
      Either the GPU has almost no free memory when cuDNN loads, or the PyTorch build does not suit
      the GPU or driver. In the second case even a tiny convolution fails.
    errors:
      - "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"
      - "RuntimeError: cuDNN error: CUDNN_STATUS_INTERNAL_ERROR"
      - "RuntimeError: CUDNN_STATUS_NOT_INITIALIZED"
      - "RuntimeError: CUDNN_STATUS_INTERNAL_ERROR"
    fixes:
      - id: free-memory
        key_change: batch size
        steps:
          - >-
            Free GPU memory or lower the batch size. Then test a tiny convolution; if that fails
            too, reinstall a PyTorch build for your GPU and driver, and run it without
            LD_LIBRARY_PATH.
          - command: python -c "import torch; print(torch.nn.Conv2d(1,1,1).cuda()(torch.ones(1,1,4,4).cuda()).sum())"

  - id: cudnn-execution-failed
    title: A cuDNN call fails to execute
    summary: >-
      On the first step, the build's CUDA is often too old for the card, such as CUDA 10 on an RTX
      30. Later, it follows an earlier bad index or nearly full memory.
    errors:
      - "RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED"
      - "RuntimeError: cuDNN error: CUDNN_STATUS_MAPPING_ERROR"
      - "RuntimeError: CUDNN_STATUS_EXECUTION_FAILED"
    fixes:
      - id: current-build
        key_change: CUDA_LAUNCH_BLOCKING=1
        steps:
          - >-
            Use a PyTorch build that supports your GPU. If it does, rerun with blocking launches and
            a smaller batch to expose the real error.
          - command: CUDA_LAUNCH_BLOCKING=1 python train.py

  - id: cudnn-not-supported-input
    title: cuDNN does not support an input and suggests that it is not contiguous
    summary: >-
      The tensor is often simply too large for a cuDNN kernel, as in batch norm or grid_sample over
      a huge batch. Less often its strides are at fault.
    errors:
      - "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you passed in a non-contiguous input."
      - "CUDNN_STATUS_NOT_SUPPORTED. This error may appear if you passed in a non-contiguous input."
    url: https://github.com/microsoft/NeuronBlocks/issues/26
    fixes:
      - id: smaller-input
        status: confirmed
        key_change: batch size
        steps:
          - Lower the batch size, and call .contiguous() on the layer's input.
      - id: bypass-cudnn
        key_change: cudnn.flags(enabled=False)
        steps:
          - Run just that layer without cuDNN, which is slower.
          - code: |
              with torch.backends.cudnn.flags(enabled=False):
                  y = layer(x)

  - id: cudnn-rnn-backward-eval
    title: Backward through an RNN fails in evaluation mode
    summary: cuDNN keeps what backward needs only when the RNN ran in training mode.
    errors:
      - "RuntimeError: cudnn RNN backward can only be called in training mode"
      - "RuntimeError: backward_input can only be called in training mode"
    url: https://github.com/pytorch/pytorch/issues/5878
    fixes:
      - id: train-mode
        status: documented
        key_change: model.train()
        steps:
          - >-
            Call model.train() before the forward pass, again after each validation. For gradients
            in eval mode, run forward under torch.backends.cudnn.flags(enabled=False).

  - id: cudnn-plan-failed-warning
    title: PyTorch 2.3.0 warns that a cuDNN plan failed
    summary: >-
      PyTorch tries another plan and carries on. That release printed the attempt as a warning.
    errors:
      - "UserWarning: Plan failed with a cudnnException: CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR: cudnnFinalize Descriptor Failed cudnn_status: CUDNN_STATUS_NOT_SUPPORTED"
    url: https://github.com/pytorch/pytorch/issues/121834
    fixes:
      - id: upgrade
        status: documented
        key_change: torch 2.3.1
        steps:
          - Ignore it if the job runs, or move to PyTorch 2.3.1 or later.

  - id: cufft-internal-error
    title: An FFT or STFT fails with CUFFT_INTERNAL_ERROR
    summary: >-
      The cuFFT of CUDA 11.7 fails on RTX 40, L4 and H100 cards. Elsewhere the GPU is usually short
      of memory.
    errors:
      - "RuntimeError: cuFFT error: CUFFT_INTERNAL_ERROR"
    url: https://github.com/pytorch/pytorch/issues/88038
    fixes:
      - id: cuda-11-8
        status: confirmed
        key_change: CUDA 11.8 or later
        steps:
          - Install a PyTorch build for CUDA 11.8 or later. If you have one, lower the batch size.

  - id: cusolver-create-failed
    title: cuSOLVER cannot create its handle
    summary: >-
      It loads at the first linear algebra call, when PyTorch's cache may already hold all GPU
      memory.
    errors:
      - "RuntimeError: cusolver error: CUSOLVER_STATUS_INTERNAL_ERROR, when calling `cusolverDnCreate(handle)`"
    fixes:
      - id: free-memory
        key_change: batch size
        steps:
          - >-
            Lower the batch size, or do the small inverse or solve on the CPU. On an RTX 40 card,
            also use a build for CUDA 11.8 or later.

  - id: nvrtc-unknown-architecture
    title: PyTorch's run-time compiler does not know the GPU
    summary: The CUDA inside this PyTorch is older than the card, such as CUDA 11.3 on an RTX 4090.
    errors:
      - "nvrtc: error: invalid value for --gpu-architecture (-arch)"
      - "RuntimeError: nvrtc: error: invalid value for --gpu-architecture (-arch)"
    url: https://github.com/hojae-io/ModelBasedFootstepPlanning-IROS2024/issues/2
    fixes:
      - id: newer-torch
        status: confirmed
        key_change: newer torch build
        steps:
          - >-
            Install PyTorch for CUDA 11.8 or later (RTX 40), or 12.8 or later (RTX 50), from the
            index that its install page gives.
          - command: pip install --force-reinstall torch torchvision --index-url INDEX_URL

  - id: cuda-home-not-set
    title: A CUDA extension, DeepSpeed or flash-attn finds no CUDA toolkit
    summary: >-
      PyTorch brings the CUDA runtime but not the compiler. The same message appears when PyTorch
      itself is a CPU build. flash-attn also refuses an old nvcc.
    errors:
      - "OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root."
      - "FileNotFoundError: [Errno 2] No such file or directory: '/usr/local/cuda/bin/nvcc'"
      - "bash: nvcc: command not found"
      - "Command 'nvcc' not found, but can be installed with:"
      - "/bin/sh: 1: /usr/local/cuda/bin/nvcc: not found"
      - "MissingCUDAException: CUDA_HOME does not exist, unable to compile CUDA op(s)"
      - "AssertionError: CUDA_HOME does not exist, unable to compile CUDA op(s)"
      - "UserWarning: flash_attn was requested, but nvcc was not found.  Are you sure your environment has nvcc available?"
      - "RuntimeError: FlashAttention is only supported on CUDA 11.7 and above.  Note: make sure nvcc has a supported version by running nvcc -V."
      - "error: command '/usr/local/cuda/bin/nvcc' failed: No such file or directory"
      - "unable to execute '/usr/local/cuda/bin/nvcc': No such file or directory"
      - "The nvcc binary could not be located in your $PATH."
    url: https://github.com/pytorch/extension-cpp/issues/26
    fixes:
      - id: set-cuda-home
        status: confirmed
        key_change: CUDA_HOME
        steps:
          - >-
            Install the CUDA toolkit in the version that torch.version.cuda prints (in Docker use a
            devel image; on a cluster load its module), and point the build at it.
          - command: export CUDA_HOME=/usr/local/cuda PATH=/usr/local/cuda/bin:$PATH
          - command: nvcc --version
      - id: no-deepspeed
        status: suggested
        steps:
          - >-
            If the traceback is in DeepSpeed and you do not use it, uninstall it. Transformers and
            Accelerate import it whenever it is installed.
          - command: pip uninstall deepspeed

  - id: cuda-toolkit-torch-mismatch
    title: An extension does not build because nvcc and PyTorch use different CUDA versions
    summary: >-
      The toolkit's major version must equal that of PyTorch's build. The version that nvidia-smi
      shows plays no part.
    errors:
      - "RuntimeError: The detected CUDA version (12.1) mismatches the version that was used to compile PyTorch (11.7). Please make sure to use the same CUDA versions."
      - "The detected CUDA version (11.5) mismatches the version that was used to compile"
      - "mismatches the version that was used to compile PyTorch"
    url: https://github.com/vllm-project/vllm/issues/1453
    fixes:
      - id: same-version
        status: confirmed
        key_change: CUDA_HOME
        steps:
          - >-
            Point the build at a toolkit of PyTorch's version, or install the PyTorch build for the
            toolkit you have. Build without isolation so that this PyTorch is used.
          - command: python -c "import torch; print(torch.version.cuda)"; nvcc --version
          - command: CUDA_HOME=/usr/local/cuda-VERSION pip install --no-build-isolation PACKAGE

  - id: torch-unknown-cuda-arch
    title: PyTorch's extension builder does not know the GPU's architecture
    summary: The card, or a value in TORCH_CUDA_ARCH_LIST, is newer than this PyTorch.
    errors:
      - "ValueError: Unknown CUDA arch (8.9) or GPU not supported"
    fixes:
      - id: known-arch
        key_change: TORCH_CUDA_ARCH_LIST
        steps:
          - >-
            Upgrade PyTorch, or build for an earlier architecture with PTX, which newer cards can
            run.
          - command: export TORCH_CUDA_ARCH_LIST="8.6+PTX"

  - id: torch-arch-list-empty
    title: A CUDA extension fails to build where no GPU is visible
    summary: >-
      PyTorch asks the GPU which architecture to compile for. In docker build or on a login node
      there is none, and its list stays empty.
    errors:
      - "arch_list[-1] += '+PTX'"
    log: |
      in _get_cuda_arch_flags
      IndexError: list index out of range
    url: https://github.com/pytorch/ort/pull/95
    fixes:
      - id: name-arch
        key_change: TORCH_CUDA_ARCH_LIST
        steps:
          - Name the target cards' capabilities yourself.
          - command: TORCH_CUDA_ARCH_LIST="8.0;8.6;9.0" pip install --no-build-isolation .

  - id: nvcc-gcc-too-new
    title: nvcc refuses a gcc that is too new
    summary: Each toolkit supports gcc only up to the version that the message names.
    errors:
      - "#error -- unsupported GNU version! gcc versions later than 12 are not supported!"
      - "RuntimeError: The current installed version of {{compiler}} (13.2.0) is greater than the maximum required version by CUDA 11.8."
      - "unsupported GNU version! gcc versions later than 8 are not supported!"
    url: https://github.com/fireice-uk/xmr-stak/issues/733
    fixes:
      - id: older-gcc
        status: confirmed
        key_change: NVCC_PREPEND_FLAGS
        steps:
          - >-
            Install a supported gcc beside the system's and use it for this build, or move to a
            newer toolkit.
          - command: sudo apt install gcc-11 g++-11
          - command: export CC=gcc-11 CXX=g++-11 NVCC_PREPEND_FLAGS="-ccbin g++-11"

  - id: nvcc-parameter-packs
    title: nvcc 11.5 fails in std_function.h with gcc 11
    summary: Ubuntu 22.04's own CUDA package cannot parse that compiler's standard library.
    errors:
      - "/usr/include/c++/11/bits/std_function.h:435:145: error: parameter packs not expanded with '...':"
    fixes:
      - id: newer-cuda
        key_change: CUDA 11.7 or later
        steps:
          - >-
            Use NVIDIA's toolkit 11.7 or later ahead of /usr/bin/nvcc, or compile with g++-10 as the
            host compiler.

  - id: cuda-headers-not-found
    title: The compiler cannot find CUDA's headers
    summary: The toolkit's include folder is not searched, or only the runtime is installed.
    errors:
      - "fatal error: cuda_runtime.h: No such file or directory"
      - "fatal error: cuda_runtime_api.h: No such file or directory"
      - "fatal error: cuda.h: No such file or directory"
      - "fatal error: cusparse.h: No such file or directory"
    fixes:
      - id: include-path
        status: confirmed
        reproduced: CUDA 13.0
        key_change: CPATH
        steps:
          - >-
            Add the folder with -I or CPATH. If the header is not there, install the full toolkit or
            use a devel image.
          - command: export CPATH=/usr/local/cuda/include:$CPATH

  - id: cuda-link-library-not-found
    title: The linker cannot find a CUDA library
    summary: >-
      The toolkit's library folder is not on the link path. LD_LIBRARY_PATH is for running; linking
      uses LIBRARY_PATH or -L.
    errors:
      - "/usr/bin/ld: cannot find -lcudart: No such file or directory"
      - "/usr/bin/ld: cannot find -lcurand: No such file or directory"
      - "/usr/bin/ld: cannot find -lcublas: No such file or directory"
    fixes:
      - id: link-path
        status: confirmed
        reproduced: CUDA 13.0
        key_change: LIBRARY_PATH
        steps:
          - >-
            Add the folder with -L or LIBRARY_PATH. For a toolkit from conda it is
            $CONDA_PREFIX/lib.
          - command: export LIBRARY_PATH=/usr/local/cuda/lib64:$LIBRARY_PATH

  - id: cuda-link-driver-not-found
    title: The linker cannot find -lcuda
    summary: >-
      libcuda.so belongs to the driver. Build machines and containers often lack it, or have only
      libcuda.so.1.
    errors:
      - "/usr/bin/ld: cannot find -lcuda: No such file or directory"
    fixes:
      - id: link-stubs
        key_change: stubs
        steps:
          - Link against the toolkit's stub. Keep that folder out of LD_LIBRARY_PATH.
          - command: export LIBRARY_PATH=/usr/local/cuda/lib64/stubs:$LIBRARY_PATH

  - id: cmake-no-cuda-compiler
    title: CMake cannot find or identify the CUDA compiler
    summary: nvcc is not on PATH, so CMake also fails to choose an architecture.
    errors:
      - "No CMAKE_CUDA_COMPILER could be found."
      - "Failed to detect a default CUDA architecture."
      - "CMAKE_CUDA_ARCHITECTURES must be non-empty if set."
      - "Could not find nvcc, please set CUDAToolkit_ROOT."
      - "CUDA_TOOLKIT_ROOT_DIR not found or specified"
    log: |
      -- The CUDA compiler identification is unknown
    url: https://github.com/NVlabs/instant-ngp/issues/1044
    fixes:
      - id: cudacxx
        status: confirmed
        reproduced: CMake 3.25
        key_change: CUDACXX
        steps:
          - Name the compiler and your card's architecture, and configure in a new build folder.
          - command: CUDACXX=/usr/local/cuda/bin/nvcc cmake -S . -B NEW_BUILD_DIR -DCMAKE_CUDA_ARCHITECTURES=86

  - id: thc-header-removed
    title: An old CUDA extension cannot find THC/THC.h
    summary: PyTorch 1.11 removed the THC headers.
    errors:
      - "fatal error: THC/THC.h: No such file or directory"
    url: https://github.com/intchous/SmartText/issues/3
    fixes:
      - id: port-to-aten
        status: confirmed
        key_change: ATen/cuda/CUDAContext.h
        steps:
          - >-
            Use a newer release of the extension, or port it: include ATen/cuda/CUDAContext.h
            instead, and replace THCudaCheck with AT_CUDA_CHECK. Unchanged, it needs PyTorch 1.10 or
            earlier.
