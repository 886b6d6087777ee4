program sparse
    use, intrinsic :: iso_fortran_env, only: int8, int64
    use cases
    implicit none
    real(real64), target :: by_row(12) = [transpose(b)]
    integer, target :: columns(12) = [1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3]
    integer, target :: row_offsets(5) = [1, 4, 7, 10, 13]
    type(prinax_model) :: model

    call both_forms_pass_with_both_index_widths()
    call observations_may_be_columns()
    call a_matrix_points_to_its_arrays()
    call a_few_components_of_a_large_matrix_take_the_krylov_route()
    call arrays_that_disagree_are_refused()

contains

    subroutine expect_every_call_reads(x, behaviour)
        type(prinax_sparse), intent(in) :: x
        character(*), intent(in) :: behaviour
        type(prinax_workspace) :: workspace
        real(real64) :: scores(4, 3), matrix(3, 3)
        real(real32) :: short_scores(4, 3)
        call prinax_fit(model, x)
        call expect_b(model, behaviour//": fit")
        call prinax_fit(model, x, scores=short_scores, workspace=workspace)
        call expect(near(real(short_scores, real64), b_scores, 1e-5), behaviour//": workspace")
        call prinax_transform(model, x, scores)
        call expect(near(scores, b_scores), behaviour//": transform")
        call prinax_covariance(x, matrix)
        call expect(near(matrix, matmul(transpose(b), b)/3), behaviour//": covariance")
    end subroutine

    subroutine both_forms_pass_with_both_index_widths()
        integer(int8), target :: by_column(12)
        integer(int64), allocatable, target :: indices(:), offsets(:)
        call expect_every_call_reads(prinax_csr(by_row, columns, row_offsets, 4, 3), "CSR")

        allocate (indices(0:11), offsets(5))
        indices(:) = columns - 1
        offsets(:) = row_offsets - 1
        call expect_every_call_reads(prinax_csr(by_row, indices, offsets, 4, 3, base=0), "from 0")

        by_column = int([b], int8)
        indices(:) = [1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4]
        offsets(2:) = [1, 5, 9, 13]
        call expect_every_call_reads(prinax_csc(by_column, indices, offsets(2:), 4, 3), "CSC")
    end subroutine

    subroutine observations_may_be_columns()
        real(real64) :: scores(3, 4)
        call prinax_fit(model, prinax_csc(by_row, columns, row_offsets, 3, 4), dim=2, scores=scores)
        call expect(near(scores, transpose(b_scores)), "a sparse matrix follows dim")
    end subroutine

    subroutine a_matrix_points_to_its_arrays()
        integer(int8), target :: values(12)
        type(prinax_sparse) :: x
        values = 0
        x = prinax_csr(values, columns, row_offsets, 4, 3)
        values = int(by_row - sign(128d0, by_row), int8)
        call prinax_fit(model, x, type=prinax_uint8)
        call expect(near(model%variances, b_variances), "later values are read, as their type")
    end subroutine

    ! Blocks B, B/2, B/3 and so on lie along the diagonal.
    subroutine a_few_components_of_a_large_matrix_take_the_krylov_route()
        integer, parameter :: blocks = 600
        real(real64), target :: values(12*blocks)
        integer, target :: indices(12*blocks), offsets(4*blocks + 1)
        integer :: k
        values = [(by_row/k, k=1, blocks)]
        indices = [(columns + 3*(k - 1), k=1, blocks)]
        offsets = [(1 + 3*k, k=0, 4*blocks)]
        call prinax_fit(model, prinax_csr(values, indices, offsets, 4*blocks, 3*blocks), &
                        components=2, route=prinax_route_krylov)
        call expect(model%route == prinax_route_krylov, "the model names the route")
        call expect(near(model%singular_values, [42d0, 28d0]), "Krylov's singular values")
    end subroutine

    subroutine arrays_that_disagree_are_refused()
        type(prinax_sparse) :: unmade
        call expect_refused(unmade, "not made by")
        call expect_refused(prinax_csr(by_row, columns(:11), row_offsets, 4, 3), "11 indices")
        call expect_refused(prinax_csc(by_row, columns, row_offsets, 4, 3), "5 offsets for 3 col")
        call expect_refused(prinax_csr(by_row(:9), columns(:9), row_offsets, 4, 3), "its 9 entries")
        call expect_refused(prinax_csr(by_row, columns, row_offsets, 4, 2), "index 3 in row 1")
    end subroutine

    subroutine expect_refused(x, words)
        type(prinax_sparse), intent(in) :: x
        character(*), intent(in) :: words
        character(200) :: errmsg
        integer :: stat
        errmsg = ""
        call prinax_fit(model, x, stat=stat, errmsg=errmsg)
        call expect(stat == prinax_error_argument .and. index(errmsg, words) > 0, &
                    words//", in: "//trim(errmsg))
    end subroutine
end program
