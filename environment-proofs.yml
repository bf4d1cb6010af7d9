# For ./dev fuzz and ./dev determinism, in a prefix of their own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-22=22
  - compiler-rt22=22
  - gxx_impl_linux-aarch64=15
  - qemu-execve-aarch64=10
