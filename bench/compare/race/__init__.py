"""The race between prinax and its peers. `bench/compare/run BUILD_DIR --help` lists the options."""
