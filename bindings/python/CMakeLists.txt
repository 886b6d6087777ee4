# The wheel holds the shared library beside the Python package, which loads it by this one name.
install(FILES $<TARGET_FILE:prinax> DESTINATION prinax RENAME libprinax.so
        COMPONENT python EXCLUDE_FROM_ALL)
