/* Prints the layout of prinax_view in the form of view_layout.txt. */
#include <prinax.h>
#include <stddef.h>
#include <stdio.h>

#define PRINT_FIELD(field)                                                                         \
    printf(#field " %zu %zu\n", offsetof(prinax_view, field), sizeof(((prinax_view*)0)->field))

int main(void) {
    printf("prinax_view 0 %zu\n", sizeof(prinax_view));
    PRINT_FIELD(kind);
    PRINT_FIELD(type);
    PRINT_FIELD(rows);
    PRINT_FIELD(columns);
    PRINT_FIELD(data);
    PRINT_FIELD(row_stride);
    PRINT_FIELD(column_stride);
    PRINT_FIELD(reserved);
    return 0;
}
