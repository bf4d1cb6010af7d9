# Added to environment.yml's packages for tests, the benchmark and lint.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gtest=1.17
  - rapidcheck=2023.4.13
  - benchmark=1.9
  - rapidjson=1.1.0.post20250205
  - clang-tools=22
  - clang-22=22
  - compiler-rt22=22
  - shellcheck=0.11
  - ruff=0.16
