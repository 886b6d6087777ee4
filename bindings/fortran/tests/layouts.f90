program layouts
    use cases
    implicit none
    type(prinax_model) :: model

    call every_section_gives_the_same_model_and_scores()
    call real32_passes_likewise()
    call expressions_pointers_and_components_are_matrices_too()
    call sections_are_not_copied()

contains

    subroutine every_section_gives_the_same_model_and_scores()
        integer, parameter :: steps(4) = [1, 2, -1, -3]
        real(real64) :: x(-12:12, -12:12), scores(-12:12, -12:12), expected(-12:12, -12:12)
        integer :: i, j, r, c
        do i = 1, size(steps)
            do j = 1, size(steps)
                r = steps(i)
                c = steps(j)
                x = 99
                x(0:3*r:r, 0:2*c:c) = b
                scores = -1
                expected = -1
                expected(0:3*c:c, 0:2*r:r) = b_scores
                call prinax_fit(model, x(0:3*r:r, 0:2*c:c), scores=scores(0:3*c:c, 0:2*r:r))
                call expect_b(model, "a section fits")
                call expect(near(scores, expected), "only the section of scores is written")

                x = transpose(x)
                scores = -1
                call prinax_fit(model, x(0:2*c:c, 0:3*r:r), dim=2)
                call expect_b(model, "a section fits along dimension 2")
                call prinax_transform(model, x(0:2*c:c, 0:3*r:r), scores(0:2*r:r, 0:3*c:c), dim=2)
                call expect(near(scores, transpose(expected)), "scores follow dim")
            end do
        end do
    end subroutine

    subroutine real32_passes_likewise()
        real(real32) :: x(6, 8), scores(3, 4)
        x = 99
        x(5:1:-2, 2::2) = real(transpose(b), real32)
        call prinax_fit(model, x(5:1:-2, 2::2), dim=2, scores=scores(:, 4:1:-1))
        call expect_b(model, "a real32 section fits", 1e-4)
        call expect(model%type == prinax_float32, "the model knows its type")
        call expect(all(abs(scores(:, 4:1:-1) - real(transpose(b_scores))) < 1e-4), "real32 scores")
        call prinax_fit(model, b)
        call prinax_transform(model, x(5:1:-2, 2::2), scores, dim=2)
        call expect(all(abs(scores - real(transpose(b_scores))) < 1e-4), "kinds mix")
    end subroutine

    subroutine expressions_pointers_and_components_are_matrices_too()
        type :: cell
            integer :: label
            real(real64) :: value
        end type
        type(cell), target :: cells(4, 3)
        real(real64), target :: field(2, 4, 3)
        real(real64), allocatable :: x(:, :)
        real(real64), pointer :: section(:, :)
        complex(real64) :: waves(4, 3)

        allocate (x(0:2, 5:8))
        x(:, :) = transpose(b)
        call prinax_fit(model, x, dim=2)
        call expect_b(model, "lower bounds make no difference")
        call prinax_fit(model, transpose(x))
        call expect_b(model, "a transposed array fits")
        call prinax_fit(model, -x, dim=2)
        call expect_b(model, "an expression fits")
        call prinax_fit(model, x(:, [8, 6, 5, 7]), dim=2)
        call expect_b(model, "a vector subscript fits")

        field(1, :, :) = 99
        field(2, :, :) = b
        call prinax_fit(model, field(2, :, :))
        call expect_b(model, "a plane of a field fits")
        section => field(2, 4:1:-1, :)
        call prinax_fit(model, section)
        call expect_b(model, "a pointer fits")
        call fit_dummy(field(2, 4:1:-1, :))
        call expect_b(model, "an assumed-shape dummy fits")

        cells%label = 99
        cells%value = b
        call prinax_fit(model, cells%value)
        call expect_b(model, "a component of an array fits")
        section => cells%value
        call prinax_fit(model, section)
        call expect_b(model, "a pointer to a component fits")
        waves = cmplx(99, b, real64)
        call prinax_fit(model, waves%im)
        call expect_b(model, "an imaginary part fits")
    end subroutine

    subroutine fit_dummy(x)
        real(real64), intent(in) :: x(:, :)
        call prinax_fit(model, x)
    end subroutine

    subroutine sections_are_not_copied()
        real(real64) :: x(8, 6)
        integer :: stat
        character(100) :: errmsg
        ! The library can see this overlap only if neither section was copied.
        x = 1
        call prinax_fit(model, b)
        call prinax_transform(model, x(8:1:-2, 2::2), x(2::2, 4:6), stat=stat, errmsg=errmsg)
        call expect(stat /= 0 .and. errmsg == "scores overlaps the input", "sections pass in place")
    end subroutine
end program
