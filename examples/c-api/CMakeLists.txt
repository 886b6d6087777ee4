# The code that docs/c-api.md quotes.
add_executable(c_api_guide guide.c)
set_target_properties(c_api_guide PROPERTIES C_STANDARD 99)
target_link_libraries(c_api_guide PRIVATE prinax::prinax m)

add_test(NAME examples.c_api_guide COMMAND c_api_guide)
set_tests_properties(examples.c_api_guide PROPERTIES PASS_REGULAR_EXPRESSION "^\
PC1 explains 0.6429
PC2 explains 0.2857
PC3 explains 0.0714
the first row scores 0.866, 0.866
denoised, the third is -12.0, 3.0, -22.0
the loaded model has 2 components
patch 0 has rank 2
patch 1 has rank 2
the first pair of rows has rank 1 and variance 490
1 row was dropped
the weighted first variance is 2016
in 800 streamed rows PC1 explains 0.6429
the snapshots' PC1 explains 0.6429
pass 1 is 0% done
cancelled
x holds NaN at row 1, column 0[^\n]*
the pixels' first variance is 21675
the sparse PC1 explains 0.9000
$")
