# pip, uv, conda, native builds and shared libraries.
source: starter
incidents:
  - id: pip-torch-tmp-full
    title: pip runs out of space while installing PyTorch
    summary: >-
      pip unpacks several gigabytes of CUDA wheels in the temporary folder, which is often far
      smaller than the disk.
    errors:
      - "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"
      - "ERROR: Could not install packages due to an EnvironmentError: [Errno 28] No space left on device"
    log: Collecting torch
    url: https://github.com/huggingface/lerobot/issues/59
    fixes:
      - id: c2822146e
        status: confirmed
        key_change: TMPDIR
        steps:
          - Give pip a temporary folder on a disk with room.
          - command: mkdir -p ~/tmp && TMPDIR=~/tmp pip install torch

  - id: pip-externally-managed
    title: pip refuses to install into the system's Python
    summary: Debian, Ubuntu and Homebrew protect the Python that the system depends on.
    errors:
      - "error: externally-managed-environment"
    fixes:
      - id: venv
        status: confirmed
        reproduced: pip 23.2.1
        key_change: python3 -m venv
        steps:
          - Use a virtual environment. --break-system-packages can break the system's own tools.
          - command: python3 -m venv .venv && source .venv/bin/activate
          - command: pip install PACKAGE

  - id: pip-no-matching-version
    title: pip finds no version of a package
    summary: >-
      "from versions: none" means no build for this Python or platform, a wrong name, or no
      connection. If versions are listed, the pinned one does not exist for this Python.
    errors:
      - "ERROR: Could not find a version that satisfies the requirement {{requirement}} (from versions: {{versions}})"
      - "ERROR: No matching distribution found for {{requirement}}"
    fixes:
      - id: python-version
        status: confirmed
        reproduced: pip 23.2.1
        steps:
          - >-
            Check the name, and that your Python is 64-bit and one that this release supports. A
            brand-new Python often has no builds yet, and an old pin needs an old Python. Otherwise
            take a listed version.
          - command: python -c "import platform; print(platform.python_version(), platform.machine(), platform.architecture())"

  - id: pip-torch-local-version
    title: pip cannot find a torch build such as 2.1.0+cu118
    summary: >-
      Builds with a +cu or +cpu suffix are only on PyTorch's own index, and only for Linux and
      Windows.
    errors:
      - "ERROR: No matching distribution found for torch==2.1.0+cu118"
      - "ERROR: No matching distribution found for torch==2.1.0+cpu"
      - "ERROR: Could not find a version that satisfies the requirement torch==2.1.0+cu118"
      - "ERROR: Could not find a version that satisfies the requirement torch==2.1.0+cpu"
    fixes:
      - id: index
        status: suggested
        key_change: --extra-index-url
        steps:
          - >-
            Add the index that PyTorch's page of previous versions gives for that suffix, or remove
            the suffix.
          - command: pip install -r requirements.txt --extra-index-url PYTORCH_INDEX

  - id: pip-wrong-name
    title: A package is installed under its import name
    summary: >-
      Some packages have another name on the index: torch, scikit-learn, opencv-python, pillow and
      pyyaml.
    errors:
      - 'Exception: You tried to install "pytorch". The package named for PyTorch is "torch"'
      - "The 'sklearn' PyPI package is deprecated, use 'scikit-learn'"
      - "ERROR: No matching distribution found for cv2"
      - "ERROR: No matching distribution found for PIL"
    fixes:
      - id: name
        status: confirmed
        reproduced: pip 23.2.1
        steps:
          - >-
            Install torch for pytorch, scikit-learn for sklearn, opencv-python for cv2, and pillow
            for PIL. Correct the requirements file too.

  - id: python-module-missing
    title: A package is not installed in the Python that runs the program
    summary: >-
      It is missing, or pip installed it into another environment. That is common in notebooks and
      under sudo.
    errors:
      - "ModuleNotFoundError: No module named 'torch'"
      - "ModuleNotFoundError: No module named 'torchvision'"
      - "ModuleNotFoundError: No module named 'tensorflow'"
      - "ModuleNotFoundError: No module named 'transformers'"
      - "ModuleNotFoundError: No module named 'numpy'"
      - "ModuleNotFoundError: No module named 'pandas'"
      - "ModuleNotFoundError: No module named 'matplotlib'"
    fixes:
      - id: same-python
        status: confirmed
        reproduced: pip 23.2.1
        key_change: python -m pip
        steps:
          - >-
            Activate the right environment, and install with the very Python that fails. In a
            notebook, use %pip install.
          - command: python -m pip install PACKAGE
      - id: build-isolation
        status: suggested
        key_change: --no-build-isolation
        steps:
          - >-
            If it appears while pip is building another package, that build cannot see your
            environment. Install the missing one first, then turn the isolation off.
          - command: pip install --no-build-isolation PACKAGE

  - id: python-module-other-name
    title: A missing module comes from a package with another name
    summary: The name that you import is not always the one that you install.
    errors:
      - "ModuleNotFoundError: No module named 'cv2'"
      - "ModuleNotFoundError: No module named 'sklearn'"
      - "ModuleNotFoundError: No module named 'PIL'"
      - "ModuleNotFoundError: No module named 'yaml'"
      - "ModuleNotFoundError: No module named 'skimage'"
    fixes:
      - id: install
        status: confirmed
        reproduced: pip 23.2.1
        steps:
          - >-
            Install opencv-python for cv2, scikit-learn for sklearn, pillow for PIL, pyyaml for
            yaml, or scikit-image for skimage.
          - command: python -m pip install PACKAGE

  - id: pip-resolution-impossible
    title: pip cannot satisfy all the requirements together
    summary: >-
      Two of them need versions of one package that do not overlap. The lines under "The conflict is
      caused by" name them.
    errors:
      - "ERROR: Cannot install {{packages}} because these package versions have conflicting dependencies."
      - "ERROR: ResolutionImpossible: for help visit {{url}}"
    fixes:
      - id: loosen
        status: confirmed
        reproduced: pip 23.2.1
        steps:
          - >-
            Remove or loosen your own pin on the shared package. If two libraries disagree, upgrade
            the older one, or give them separate environments.

  - id: pip-installed-conflict
    title: pip installs a package and then reports conflicts
    summary: The install succeeded, but changed a version that another installed package relies on.
    errors:
      - "ERROR: pip's dependency resolver does not currently take into account all the packages that are installed. This behaviour is the source of the following dependency conflicts."
    fixes:
      - id: together
        status: suggested
        key_change: pip check
        steps:
          - >-
            If you use the packages that it lists, install them in one command with the new one, so
            that pip finds versions for all. Otherwise you can ignore it.
          - command: pip install PACKAGE LISTED_PACKAGE && pip check

  - id: pip-python-version
    title: A package does not support this Python
    summary: Its metadata names the versions that it accepts.
    errors:
      - "ERROR: Package '{{name}}' requires a different Python: 3.8.10 not in '{{range}}'"
    fixes:
      - id: other-python
        status: confirmed
        reproduced: pip 23.2.1
        steps:
          - Create an environment with a Python in that range.
          - command: uv venv --seed --python VERSION

  - id: pip-wheel-platform
    title: A wheel was built for another Python or platform
    summary: "Its file name says which: cp310 is Python 3.10, and the last part is the system and CPU."
    errors:
      - "ERROR: {{wheel}} is not a supported wheel on this platform."
    fixes:
      - id: matching
        status: confirmed
        reproduced: pip 23.2.1
        key_change: pip debug
        steps:
          - Download the wheel whose tags are in this list, and keep its name.
          - command: pip debug --verbose

  - id: pip-permission
    title: pip may not write to the environment
    summary: It belongs to the system or to another user.
    errors:
      - "ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied: {{path}}"
      - "ERROR: Could not install packages due to an EnvironmentError: [Errno 13] Permission denied: {{path}}"
    fixes:
      - id: venv
        status: suggested
        key_change: python3 -m venv
        steps:
          - Install into a virtual environment of your own, not with sudo.
          - command: python3 -m venv .venv && source .venv/bin/activate

  - id: pip-timeout
    title: A large download times out in pip
    summary: It waits 15 seconds for data by default.
    errors:
      - "pip._vendor.urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host='{{host}}', port=443): Read timed out."
    fixes:
      - id: timeout
        status: suggested
        key_change: --timeout
        steps:
          - Wait longer. Recent pip releases also resume a broken download.
          - command: pip install --timeout 300 PACKAGE

  - id: pip-no-network
    title: pip cannot reach the package index
    summary: >-
      Name resolution fails: the machine is offline or needs a proxy, or the container has no DNS.
    errors:
      - "WARNING: Retrying (Retry({{counts}})) after connection broken by 'NewConnectionError({{connection}}: Failed to establish a new connection: [Errno -3] Temporary failure in name resolution')'"
    fixes:
      - id: proxy
        status: suggested
        key_change: HTTPS_PROXY
        steps:
          - >-
            Set your site's proxy, or install from a node that has access. With no network at all,
            run pip download elsewhere, and install with --no-index --find-links.
          - command: export HTTPS_PROXY=http://PROXY:PORT

  - id: pip-hash-mismatch
    title: A downloaded package does not match its hash
    summary: Usually a large download was cut short, and the broken copy is cached.
    errors:
      - "ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE."
    fixes:
      - id: no-cache
        status: suggested
        key_change: --no-cache-dir
        steps:
          - >-
            Download it afresh. If the same wrong hash comes back, find out why the file differs
            before you change the expected one.
          - command: pip install --no-cache-dir PACKAGE

  - id: pip-cannot-uninstall
    title: pip cannot uninstall a package that the system installed
    summary: apt or distutils left no list of its files.
    errors:
      - "It is a distutils installed project and thus we cannot accurately determine which files belong to it which would lead to only a partial uninstall."
      - "ERROR: Cannot uninstall {{package}}, RECORD file not found."
      - "error: uninstall-no-record-file"
      - "error: uninstall-distutils-installed-package"
    fixes:
      - id: venv
        status: suggested
        key_change: --ignore-installed
        steps:
          - >-
            Use a virtual environment. In a container, you can instead install over just that
            package, and then repeat your command.
          - command: pip install --ignore-installed --no-deps PACKAGE

  - id: pip-invalid-distribution
    title: pip warns of an invalid distribution
    summary: An interrupted install left a folder whose name starts with ~ in site-packages.
    errors:
      - "WARNING: Ignoring invalid distribution {{name}} ({{folder}})"
    fixes:
      - id: leftover
        status: suggested
        steps:
          - >-
            Delete the folders that start with ~ from the folder in the message, and install that
            package again.

  - id: pip-not-a-project
    title: pip install . finds no project
    summary: The current folder has no build file.
    errors:
      - "ERROR: Directory '.' is not installable. Neither 'setup.py' nor 'pyproject.toml' found."
      - "ERROR: {{folder}} does not appear to be a Python project: neither 'setup.py' nor 'pyproject.toml' found."
    fixes:
      - id: folder
        status: confirmed
        reproduced: pip 23.2.1
        steps:
          - >-
            Change to the folder that holds one. If the repository has none, install its
            requirements.txt, and run it in place.

  - id: pip-invalid-metadata
    title: pip 24.1 and later reject an old package's metadata
    summary: >-
      Old releases of omegaconf (under fairseq), pytorch-lightning and others have requirements that
      are not valid.
    errors:
      - "Please use pip<24.1 if you need to use this version."
    fixes:
      - id: older-pip
        status: confirmed
        reproduced: pip 24.0
        key_change: pip<24.1
        steps:
          - Use a newer release of that package, or an older pip in this environment.
          - command: python -m pip install "pip<24.1"

  - id: zsh-extras
    title: zsh rejects a pip command with square brackets
    summary: It reads them as a file pattern.
    errors:
      - "zsh: no matches found: {{package}}[{{extra}}]"
    fixes:
      - id: quotes
        status: suggested
        steps:
          - Put the requirement in quotes.
          - command: pip install "transformers[torch]"

  - id: venv-no-ensurepip
    title: A virtual environment cannot be created on Debian or Ubuntu
    summary: Part of venv is in a separate system package.
    errors:
      - "The virtual environment was not created successfully because ensurepip is not"
    fixes:
      - id: install
        status: suggested
        key_change: python3-venv
        steps:
          - Install the package that the message names, and create the environment again.
          - command: sudo apt-get install python3-venv

  - id: python-distutils
    title: distutils is missing on Python 3.12
    summary: It left the standard library, and setuptools now provides it.
    errors:
      - "ModuleNotFoundError: No module named 'distutils'"
    fixes:
      - id: setuptools
        status: confirmed
        reproduced: Python 3.12
        key_change: setuptools
        steps:
          - >-
            Install setuptools. If it fails while pip builds an old pinned package, take a newer
            release of that, or Python 3.11.
          - command: python -m pip install --upgrade setuptools

  - id: python-imp-importer
    title: An old pip, setuptools or package fails on Python 3.12
    summary: >-
      Python 3.12 removed pkgutil.ImpImporter. Often pip is building an old NumPy, which has no
      wheel for it.
    errors:
      - "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'."
    fixes:
      - id: upgrade
        status: confirmed
        reproduced: Python 3.12
        steps:
          - >-
            Upgrade the tools. If it fails while building NumPy, allow numpy>=1.26, or use Python
            3.11.
          - command: python -m ensurepip --upgrade && python -m pip install --upgrade pip setuptools

  - id: setuptools-pkg-resources
    title: pkg_resources is missing
    summary: >-
      It came with setuptools, which new environments lack since Python 3.12, and recent setuptools
      releases have dropped it.
    errors:
      - "ModuleNotFoundError: No module named 'pkg_resources'"
    fixes:
      - id: older
        status: confirmed
        reproduced: setuptools 80.9.0
        key_change: setuptools<81
        steps:
          - >-
            Upgrade the package that imports it, or install a setuptools that has it. If it fails
            while pip builds a package, also add --no-build-isolation to that install.
          - command: pip install "setuptools<81"

  - id: setuptools-packaging-import
    title: packaging cannot be imported from pkg_resources
    summary: setuptools 70 removed it, and PyTorch's extension builder up to 2.1 and CLIP import it.
    errors:
      - "ImportError: cannot import name 'packaging' from 'pkg_resources'"
    fixes:
      - id: older
        status: confirmed
        reproduced: setuptools 69.5.1
        key_change: setuptools<70
        steps:
          - Go back to an earlier setuptools.
          - command: pip install "setuptools<70"

  - id: setuptools-distutils-version
    title: torch.utils.tensorboard fails on distutils.version
    summary: PyTorch before 1.11 relied on an import that setuptools no longer makes.
    errors:
      - "AttributeError: module 'distutils' has no attribute 'version'"
      - "AttributeError: module 'setuptools._distutils' has no attribute 'version'"
    fixes:
      - id: older
        status: suggested
        key_change: setuptools==59.5.0
        steps:
          - Upgrade PyTorch, or go back to this setuptools.
          - command: pip install "setuptools==59.5.0"

  - id: setuptools-no-wheel
    title: A build fails because bdist_wheel is unknown
    summary: Before setuptools 70.1 that command was in the wheel package.
    errors:
      - "error: invalid command 'bdist_wheel'"
    fixes:
      - id: upgrade
        status: confirmed
        reproduced: setuptools 84.2.1
        key_change: wheel
        steps:
          - Upgrade the build tools.
          - command: pip install --upgrade pip setuptools wheel

  - id: setuptools-flat-layout
    title: setuptools finds several top-level packages
    summary: Folders such as data and configs lie beside the code, and it will not guess.
    errors:
      - "error: Multiple top-level packages discovered in a flat-layout: {{folders}}"
    fixes:
      - id: include
        status: confirmed
        reproduced: setuptools 84.2.1
        steps:
          - Name yours in pyproject.toml.
          - code: |
              [tool.setuptools.packages.find]
              include = ["PACKAGE*"]

  - id: pyyaml-cython
    title: PyYAML 5.4 or 6.0 does not build
    summary: Those releases do not work with Cython 3.
    errors:
      - "AttributeError: cython_sources"
      - "AttributeError: 'build_ext' object has no attribute 'cython_sources'"
    fixes:
      - id: newer
        status: confirmed
        reproduced: pyyaml 6.0.2
        key_change: pyyaml>=6.0.1
        steps:
          - Take a later release, and upgrade whatever pins the old one.
          - command: pip install "pyyaml>=6.0.1"

  - id: build-python-header
    title: A build, or Triton's launcher, cannot find Python.h
    summary: >-
      The system's Python comes without its headers. Triton and torch.compile need them at run time
      too; there, the compiler's own message is above the traceback.
    errors:
      - "fatal error: Python.h: No such file or directory"
      - "cuda_utils.c:5:10: fatal error: Python.h: No such file or directory"
      - "subprocess.CalledProcessError: Command '['/usr/bin/gcc', '{{source}}', '-O3', '-shared', '-fPIC', {{flags}} '-lcuda', {{paths}}]' returned non-zero exit status 1."
    fixes:
      - id: dev-package
        status: confirmed
        key_change: python3-dev
        url: https://github.com/theroyallab/tabbyAPI/pull/456
        steps:
          - >-
            Install the headers for your Python's version, such as python3.11-dev. On Fedora and
            RHEL the package is python3-devel.
          - command: sudo apt-get install python3-dev

  - id: build-no-compiler
    title: A package or a Triton kernel must be compiled, and there is no compiler
    summary: >-
      Slim and runtime images have no build tools. pip needs them when no wheel fits this Python,
      and Triton whenever it runs.
    errors:
      - "error: command 'gcc' failed: No such file or directory"
      - "error: command 'g++' failed: No such file or directory"
      - "unable to execute 'gcc': No such file or directory"
      - "cannot execute 'cc1plus': execvp: No such file or directory"
      - "No CMAKE_CXX_COMPILER could be found."
      - "error: [Errno 2] No such file or directory: 'gcc'"
      - "RuntimeError: Failed to find C compiler. Please specify via CC environment variable."
      - "RuntimeError: Failed to find C compiler. Please specify via CC environment variable or set triton.knobs.build.impl."
    url: https://github.com/apple/ml-cross-entropy/issues/5
    fixes:
      - id: build-essential
        status: suggested
        key_change: build-essential
        steps:
          - Install the compilers and Python's headers.
          - command: sudo apt-get update && sudo apt-get install build-essential python3-dev

  - id: build-killed
    title: The compiler is killed during a build
    summary: Too many compile jobs ran at once for the machine's RAM.
    errors:
      - "fatal error: Killed signal terminated program cc1plus"
      - "internal compiler error: Killed (program cc1plus)"
    fixes:
      - id: fewer-jobs
        status: suggested
        key_change: MAX_JOBS
        steps:
          - Run fewer, or give the build more memory. With make, use -j2.
          - command: MAX_JOBS=2 CMAKE_BUILD_PARALLEL_LEVEL=2 pip install PACKAGE

  - id: build-no-rust
    title: tokenizers or another package wants a Rust compiler
    summary: pip is building from source because the pinned release has no wheel for this Python.
    errors:
      - "error: can't find Rust compiler"
      - "Cargo, the Rust package manager, is not installed or is not on PATH."
      - "ERROR: Failed building wheel for tokenizers"
    fixes:
      - id: wheel
        status: suggested
        steps:
          - >-
            Upgrade pip and allow a newer release (of Transformers, for tokenizers), or use an older
            Python that has a wheel. Install Rust only if neither is possible.
          - command: pip install --upgrade pip transformers

  - id: build-no-cmake
    title: A build needs CMake
    summary: dlib, onnx and others use it when no wheel fits.
    errors:
      - "CMake must be installed to build {{what}}"
      - 'AssertionError: Could not find "cmake" executable!'
      - "AssertionError: Could not find cmake executable!"
    fixes:
      - id: install
        status: suggested
        key_change: cmake
        steps:
          - Install it, with the compilers.
          - command: sudo apt-get install cmake build-essential

  - id: build-cmake-4
    title: CMake 4 refuses an old project
    summary: It dropped support for projects that declare a minimum below 3.5.
    errors:
      - "Compatibility with CMake < 3.5 has been removed from CMake."
    fixes:
      - id: policy
        status: confirmed
        reproduced: cmake 4.0.3
        key_change: CMAKE_POLICY_VERSION_MINIMUM=3.5
        steps:
          - Have it configure the project anyway.
          - command: export CMAKE_POLICY_VERSION_MINIMUM=3.5

  - id: build-pg-config
    title: psycopg2 does not build
    summary: Building it needs PostgreSQL's development files.
    errors:
      - "Error: pg_config executable not found."
    fixes:
      - id: binary
        status: suggested
        key_change: psycopg2-binary
        steps:
          - Install the prebuilt package, or libpq-dev to build it.
          - command: pip install psycopg2-binary

  - id: library-libgl
    title: Importing cv2 fails on libGL in a container or on a server
    summary: opencv-python links to desktop libraries that such systems lack.
    errors:
      - "ImportError: libGL.so.1: cannot open shared object file: No such file or directory"
      - "ImportError: libgthread-2.0.so.0: cannot open shared object file: No such file or directory"
      - "ImportError: libglib-2.0.so.0: cannot open shared object file: No such file or directory"
      - "OSError: libGL.so.1: cannot open shared object file: No such file or directory"
    fixes:
      - id: install
        status: confirmed
        key_change: libgl1
        url: https://github.com/schrodinger/pymol-open-source/issues/232
        steps:
          - Install them.
          - command: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0
      - id: headless
        status: documented
        key_change: opencv-python-headless
        url: https://github.com/opencv/opencv-python/blob/0094667bccbc3be5cd81f06b0079889271ee5790/README.md
        steps:
          - Or, if you open no windows, switch to the headless build.
          - command: pip uninstall -y opencv-python && pip install --force-reinstall --no-deps opencv-python-headless

  - id: library-x11
    title: Importing cv2 or a renderer fails on an X11 library
    summary: A slim image has no desktop libraries.
    errors:
      - "ImportError: libSM.so.6: cannot open shared object file: No such file or directory"
      - "ImportError: libXrender.so.1: cannot open shared object file: No such file or directory"
      - "ImportError: libXext.so.6: cannot open shared object file: No such file or directory"
      - "ImportError: libxcb.so.1: cannot open shared object file: No such file or directory"
    fixes:
      - id: install
        status: suggested
        steps:
          - Install them, or use opencv-python-headless.
          - command: sudo apt-get install -y libsm6 libxext6 libxrender1 libxcb1

  - id: library-libgomp
    title: LightGBM or another package cannot find libgomp
    summary: It uses the system's OpenMP runtime, which slim images lack.
    errors:
      - "libgomp.so.1: cannot open shared object file: No such file or directory"
    fixes:
      - id: install
        status: suggested
        key_change: libgomp1
        steps:
          - Install it.
          - command: sudo apt-get install -y libgomp1

  - id: library-libomp-macos
    title: XGBoost or LightGBM cannot find libomp on macOS
    summary: macOS has no OpenMP runtime.
    errors:
      - "Library not loaded: @rpath/libomp.dylib"
      - "Library not loaded: /usr/local/opt/libomp/lib/libomp.dylib"
    fixes:
      - id: brew
        status: suggested
        key_change: libomp
        steps:
          - Install it.
          - command: brew install libomp

  - id: library-libsndfile
    title: soundfile or librosa cannot find libsndfile
    summary: The installed soundfile does not bundle it for this platform.
    errors:
      - "OSError: sndfile library not found"
      - "OSError: cannot load library 'libsndfile.so': {{reason}}"
    fixes:
      - id: install
        status: suggested
        key_change: libsndfile1
        steps:
          - Install it.
          - command: sudo apt-get install -y libsndfile1

  - id: library-libpython
    title: A program cannot find libpython
    summary: It embeds Python, and a conda environment's library folder is not on the loader's path.
    errors:
      - "libpython3.8.so.1.0: cannot open shared object file: No such file or directory"
    fixes:
      - id: path
        status: suggested
        key_change: LD_LIBRARY_PATH
        steps:
          - >-
            Use an environment of exactly that Python version, and add its library folder for this
            command.
          - command: LD_LIBRARY_PATH="$CONDA_PREFIX/lib:$LD_LIBRARY_PATH" python SCRIPT

  - id: library-glibcxx
    title: libstdc++ is too old for a package
    summary: "The message names the copy that was loaded: conda's or the system's."
    errors:
      - "libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by {{library}})"
      - "libstdc++.so.6: version `CXXABI_1.3.15' not found (required by {{library}})"
    fixes:
      - id: conda
        status: confirmed
        key_change: libstdcxx-ng
        url: https://github.com/haddocking/haddock3/pull/653
        steps:
          - >-
            In a conda environment, install a newer one. If the path in the message is the system's,
            also load the environment's first. Do not replace the system's file by hand.
          - command: conda install -c conda-forge libstdcxx-ng
          - command: LD_PRELOAD="$CONDA_PREFIX/lib/libstdc++.so.6" python SCRIPT

  - id: library-glibc
    title: A binary needs a newer glibc than the system has
    summary: It was built on a newer Linux.
    errors:
      - "version `GLIBC_2.32' not found (required by {{library}})"
    fixes:
      - id: rebuild
        status: suggested
        steps:
          - >-
            Take an older release of that package, build it on this machine, or run it in a
            container with a newer base. Do not upgrade glibc by hand: that can leave the system
            unusable.
          - command: ldd --version

  - id: library-wrong-architecture
    title: A package on a Mac was built for the other CPU
    summary: >-
      Intel and Apple silicon builds are mixed, often after using Rosetta or migrating a machine.
    errors:
      - "mach-o file, but is an incompatible architecture (have {{one}}, need {{other}})"
    fixes:
      - id: native
        status: suggested
        steps:
          - >-
            Create the environment again with a Python for which this prints arm64, and install with
            --no-cache-dir.
          - command: python -c "import platform; print(platform.machine())"

  - id: python-built-without-modules
    title: A self-built Python lacks ssl, lzma, bz2, sqlite3 or ctypes
    summary: Their headers were missing when pyenv or make compiled it.
    errors:
      - "ModuleNotFoundError: No module named '_lzma'"
      - "ModuleNotFoundError: No module named '_bz2'"
      - "ModuleNotFoundError: No module named '_sqlite3'"
      - "ModuleNotFoundError: No module named '_ctypes'"
      - "pip is configured with locations that require TLS/SSL, however the ssl module in Python is not available."
    fixes:
      - id: rebuild
        status: suggested
        steps:
          - >-
            Install the headers, then build that Python again. With Anaconda on Windows, activate
            the environment instead.
          - command: sudo apt-get install libssl-dev liblzma-dev libbz2-dev libsqlite3-dev libffi-dev zlib1g-dev
          - command: pyenv install --force VERSION

  - id: urllib3-old-openssl
    title: urllib3 2 does not support the system's OpenSSL
    summary: This Python is linked to OpenSSL 1.0 or LibreSSL.
    errors:
      - "urllib3 v2 only supports OpenSSL 1.1.1+, currently the 'ssl' module is compiled with {{version}}"
      - "urllib3 v2.0 only supports OpenSSL 1.1.1+, currently the 'ssl' module is compiled with {{version}}"
    fixes:
      - id: pin
        status: suggested
        key_change: urllib3<2
        steps:
          - Use a newer Python build, or the older urllib3.
          - command: pip install "urllib3<2"

  - id: conda-not-initialised
    title: conda activate does not work in a shell or a job script
    summary: It is a shell function, which scripts and fresh shells have not loaded.
    errors:
      - "CommandNotFoundError: Your shell has not been properly configured to use 'conda activate'."
      - "CondaError: Run 'conda init' before 'conda activate'"
    fixes:
      - id: source
        status: suggested
        key_change: conda.sh
        steps:
          - Load it first. For a terminal, run conda init once and open a new one.
          - command: source "$(conda info --base)/etc/profile.d/conda.sh" && conda activate ENVIRONMENT

  - id: conda-package-not-found
    title: conda cannot find a package
    summary: >-
      It is in another channel or only available through pip, or an exported environment pins builds
      of another system.
    errors:
      - "PackagesNotFoundError: The following packages are not available from current channels:"
      - "ResolvePackageNotFound:"
    fixes:
      - id: channel
        status: suggested
        key_change: -c conda-forge
        steps:
          - >-
            Try conda-forge, and then pip. For an environment file, remove the build strings, or
            export it with --from-history.
          - command: conda install -c conda-forge PACKAGE

  - id: conda-unsatisfiable
    title: conda cannot solve an environment
    summary: The request conflicts with what is installed, often with the Python version.
    errors:
      - "UnsatisfiableError: The following specifications were found to be incompatible with each other:"
      - "LibMambaUnsatisfiableError: Encountered problems while solving:"
      - "Solving environment: failed with initial frozen solve. Retrying with flexible solve."
      - "Could not solve for environment specs"
      - "UnsatisfiableError: The following specifications were found to be in conflict:"
    fixes:
      - id: fresh
        status: suggested
        steps:
          - Create a new environment with all the packages in one command, from one channel.
          - command: conda create -n ENVIRONMENT -c conda-forge --override-channels python=3.11 PACKAGE

  - id: conda-connection
    title: conda cannot reach a channel
    summary: "HTTP 000 means that no connection was made: a proxy, a firewall or an unknown certificate."
    errors:
      - "CondaHTTPError: HTTP 000 CONNECTION FAILED for url {{url}}"
    fixes:
      - id: proxy
        status: suggested
        key_change: HTTPS_PROXY
        steps:
          - Set your site's proxy and, if it signs the traffic, its certificate bundle.
          - command: export HTTPS_PROXY=http://PROXY:PORT
          - command: conda config --set ssl_verify /PATH/TO/CA_BUNDLE

  - id: conda-terms
    title: conda stops because channel terms were not accepted
    summary: Anaconda's default channels have terms of service, which can require a paid licence.
    errors:
      - "CondaToSNonInteractiveError: Terms of Service have not been accepted for the following channels."
    fixes:
      - id: conda-forge
        status: suggested
        key_change: --override-channels
        steps:
          - >-
            Use only conda-forge. Or, if the terms suit your organisation, run the "conda tos
            accept" commands in the message.
          - command: conda create -n ENVIRONMENT -c conda-forge --override-channels python=3.11

  - id: conda-not-writable
    title: conda may not write to the environment
    summary: It is a shared or root-owned installation.
    errors:
      - "EnvironmentNotWritableError: The current user does not have write permissions to the target environment."
    fixes:
      - id: own
        status: suggested
        steps:
          - Create an environment of your own.
          - command: conda create -p ~/envs/ENVIRONMENT python=3.11

  - id: uv-no-environment
    title: uv pip finds no virtual environment
    summary: It does not install into the system's Python unless told to.
    errors:
      - "error: No virtual environment found; run `uv venv` to create an environment, or pass `--system` to install into a non-virtual environment"
    fixes:
      - id: venv
        status: confirmed
        reproduced: uv 0.13.15
        key_change: uv venv
        steps:
          - Create one. In a container, --system is fine.
          - command: uv venv && uv pip install PACKAGE

  - id: uv-no-solution
    title: uv finds no set of versions that fits
    summary: >-
      The sentences below this line give the chain. In a project, uv solves for every Python that
      requires-python allows, not just yours.
    errors:
      - "No solution found when resolving dependencies"
    fixes:
      - id: narrow
        status: confirmed
        reproduced: uv 0.13.15
        key_change: requires-python
        steps:
          - >-
            If it names a Python version, narrow requires-python in pyproject.toml. Otherwise loosen
            the pin that it names.

  - id: uv-no-wheel
    title: A locked package has no wheel for this platform
    summary: The locked release was not built for this Python, system or CPU.
    errors:
      - "error: Distribution `{{package}}` can't be installed because it doesn't have a source distribution or wheel for the current platform"
    fixes:
      - id: python
        status: confirmed
        reproduced: uv 0.13.15
        key_change: uv python pin
        steps:
          - >-
            The hint below it lists the wheels that exist. Use one of those Python versions, or a
            release that has a wheel for your platform.
          - command: uv python pin VERSION && uv sync

  - id: uv-hardlink
    title: uv warns that it cannot hardlink files
    summary: Its cache and the environment are on different file systems. The install still works.
    errors:
      - "warning: Failed to hardlink files; falling back to full copy. This may lead to degraded performance."
    fixes:
      - id: copy
        status: confirmed
        reproduced: uv 0.13.15
        key_change: UV_LINK_MODE=copy
        steps:
          - Accept copying, or put UV_CACHE_DIR on the environment's disk.
          - command: export UV_LINK_MODE=copy

  - id: uv-timeout
    title: A large download times out in uv
    summary: Wheels such as torch can outlast its limit on a slow link.
    errors:
      - "Failed to download distribution due to network timeout. Try increasing UV_HTTP_TIMEOUT"
    fixes:
      - id: timeout
        status: suggested
        key_change: UV_HTTP_TIMEOUT
        steps:
          - Allow more time.
          - command: export UV_HTTP_TIMEOUT=600

  - id: torch-extension-abi
    title: A compiled extension does not match the installed PyTorch
    summary: >-
      An undefined symbol that starts with _ZN3c10, _ZN2at or _ZN5torch belongs to PyTorch. The
      extension, such as mmcv, detectron2, torch-scatter or torchaudio, was built for another
      release.
    errors:
      - "ImportError: {{extension}}.so: undefined symbol: _ZN3c10{{symbol}}"
      - "ImportError: {{extension}}.so: undefined symbol: _ZN2at{{symbol}}"
      - "OSError: {{extension}}.so: undefined symbol: _ZN5torch{{symbol}}"
      - "undefined symbol: _ZNK3c10{{symbol}}"
      - "undefined symbol: _ZNK2at{{symbol}}"
      - "undefined symbol: _ZN6caffe2{{symbol}}"
    fixes:
      - id: rebuild
        status: suggested
        key_change: --no-build-isolation
        steps:
          - >-
            Install the package's build for exactly your torch and CUDA versions, or compile it
            again against them. In a clone, move the old build folder away first.
          - command: pip install --force-reinstall --no-deps --no-cache-dir --no-build-isolation PACKAGE

  - id: torch-extension-ninja
    title: PyTorch cannot build an extension without Ninja
    summary: It looks for the ninja program on the PATH.
    errors:
      - "RuntimeError: Ninja is required to load C++ extensions"
    fixes:
      - id: install
        status: confirmed
        reproduced: torch 2.13.0
        key_change: ninja
        steps:
          - Install it, and activate the environment so that it is on the PATH.
          - command: pip install ninja

  - id: torch-extension-import-order
    title: An extension cannot find PyTorch's libraries
    summary: >-
      They are loaded by importing torch. If the missing one is a CUDA library, the installed torch
      is a CPU build or another release.
    errors:
      - "ImportError: libc10.so: cannot open shared object file: No such file or directory"
      - "ImportError: libtorch_cuda.so: cannot open shared object file: No such file or directory"
      - "ImportError: libtorch_cuda_cu.so: cannot open shared object file: No such file or directory"
    fixes:
      - id: import-first
        status: suggested
        key_change: import torch
        steps:
          - >-
            Import torch before the extension. If that does not help, install the extension's build
            for your torch and CUDA versions.

  - id: build-no-msvc
    title: pip needs Microsoft's C++ compiler on Windows
    summary: The package has no wheel for this Python, so it must be compiled.
    errors:
      - 'error: Microsoft Visual C++ 14.0 or greater is required. Get it with "Microsoft C++ Build Tools"'
      - "error: Microsoft Visual C++ 14.0 is required."
    fixes:
      - id: build-tools
        status: suggested
        key_change: Desktop development with C++
        steps:
          - >-
            Install Visual Studio Build Tools with the workload "Desktop development with C++", and
            open a new terminal. The redistributable is not enough. A Python one or two releases
            older often has a wheel, and needs no compiler.

  - id: pip-windows-long-path
    title: pip fails on a long path on Windows
    summary: Paths are limited to 260 characters by default, which TensorFlow and PyTorch can exceed.
    errors:
      - "HINT: This error might have occurred since this system does not have Windows Long Path support enabled."
      - "ERROR: Could not install packages due to an OSError: [Errno 2] No such file or directory: {{folder}} PythonSoftwareFoundation.Python.{{rest}}"
    fixes:
      - id: short-path
        status: suggested
        steps:
          - >-
            Create the virtual environment in a short folder such as C:\venv, or have an
            administrator turn on "Enable Win32 long paths".

  - id: conda-corrupt-cache
    title: Conda finds a damaged package in its cache
    summary: >-
      A download or an unpacking was interrupted, or files were deleted from the package cache.
    errors:
      - "CondaVerificationError: The package for {{package}} located at"
      - "SafetyError: The package for {{package}} located at"
    fixes:
      - id: clean
        status: suggested
        steps:
          - >-
            Clear the cache and install again. If the error stays, delete the package folder that it
            names.
          - command: conda clean --packages --tarballs
