name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # The runner has Chrome and Firefox. It is not root, so the hub's test skips.
      NNLAB_BROWSER: google-chrome
      NNLAB_FIREFOX: firefox
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu otherwise keeps bubblewrap from making the sandbox of nnlab mark.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
