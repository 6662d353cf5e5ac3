channels: [conda-forge, nodefaults]
dependencies:
  - go-nocgo >=1.26
  - jupyterlab >=4.4,<5
