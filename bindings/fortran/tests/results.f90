program results
    use, intrinsic :: iso_fortran_env, only: int8
    use cases
    implicit none
    type(prinax_model) :: model

    call a_model_shows_every_result()
    call cheplyakas_example_comes_out()
    call keywords_reach_the_fit()
    call a_model_applies_its_leading_components()
    call probabilistic_pca_has_its_closed_form()
    call a_saved_model_keeps_its_names()
    call the_library_describes_itself()

contains

    subroutine a_model_shows_every_result()
        real(real64) :: x(4, 4), axes(4, 4)
        x(:, :3) = b + 10
        x(:, 4) = 7
        call prinax_fit(model, x)
        call expect(model%rows == 4 .and. model%columns == 4 .and. model%components == 4 .and. &
                    model%rank == 3 .and. model%passes >= 1, "sizes")
        call expect(model%type == prinax_float64 .and. .not. model%whitens, "settings")
        call expect(near([model%ddof, model%total_variance], [1d0, 2744d0/3]), "scalars")
        call expect(near(model%singular_values, [42d0, 28d0, 14d0, 0d0]), "singular values")
        call expect(near(model%ratios, [9, 4, 1, 0]/14d0), "ratios")
        call expect(near(model%cumulative_ratios, [9, 13, 14, 14]/14d0), "cumulative ratios")
        call expect(near(model%means, [10d0, 10d0, 10d0, 7d0]), "means")
        call expect(near(model%column_variances, [432, 916, 1396, 0]/3d0), "column variances")
        call expect(near(model%column_ratios, [432, 916, 1396, 0]/2744d0), "column ratios")
        call expect(all(model%null_components .eqv. [1, 2, 3, 4] == 4), "null components")
        call expect(all(model%constant_columns .eqv. [1, 2, 3, 4] == 4), "constant columns")
        call prinax_copy_axes(model, axes)
        call expect(near(axes(:3, :3), transpose(b_axes)), "axes copy as rows")
    end subroutine

    ! R. Cheplyaka, "Explained variance in PCA".
    subroutine cheplyakas_example_comes_out()
        real(real64), parameter :: x(3, 4) = reshape([ &
            -0.42298398d0, 1.7352837d0, 0.4119150d0, -1.54987816d0, -0.2647112d0, -0.6524724d0, &
            -0.06442932d0, 2.0994707d0, 0.7603068d0, 0.27088135d0, 0.8633512d0, 0.1551048d0], &
            [3, 4])
        real(real64) :: scores(3, 4)
        call prinax_fit(model, x, dim=2, scores=scores)
        call expect(near(model%variances, [1.847906652d0, 0.244501735d0, 0.001879334d0], 1e-6), &
                    "published variances")
        call expect(near(-scores(1, :), [-0.5876362d0, 1.9378229d0, -1.1907211d0, -0.1594657d0], &
                         1e-6), "published scores")
    end subroutine

    subroutine keywords_reach_the_fit()
        real(real64) :: scores(4, 3), matrix(3, 3)
        call prinax_fit(model, b, fraction=0.9d0)
        call expect(model%components == 2, "fraction")
        call prinax_fit(model, b, center_vector=[4d0, 6d0, 12d0])
        call expect(near(model%variances, [2548, 784, 196]/3d0) .and. &
                    near(model%center, [4d0, 6d0, 12d0]), "center_vector")
        call prinax_fit(model, b - spread([4, 6, 12], 1, 4), center=.false.)
        call expect(near(model%variances, [2548, 784, 196]/3d0), "center")
        call prinax_fit(model, b, scale=.true.)
        call expect(near(model%scales**2, [432, 916, 1396]/3d0), "scale")
        call prinax_fit(model, b, scale_vector=[7d0, 7d0, 7d0], ddof=0, threads=1)
        call expect(near(model%variances, [9d0, 4d0, 1d0]), "scale_vector and ddof")
        call prinax_fit(model, b, whiten=.true., ddof=0, scores=scores)
        call expect(model%whitens .and. near(scores, sign(1d0, b_scores)), "whiten")
        call prinax_transform(model, b, scores, whiten=.false.)
        call expect(near(scores, b_scores), "a transform can leave whitening out")
        call prinax_fit(model, b, route=prinax_route_svd)
        call expect(model%route == prinax_route_svd, "route")
        call prinax_fit(model, b, eigensolver=prinax_eigensolver_lapack)
        call expect_b(model, "LAPACK's eigensolver")
        call expect(model%centering == prinax_adjustment_fitted .and. &
                    model%scaling == prinax_adjustment_none, "centering and scaling")
        call prinax_covariance(transpose(b), matrix, ddof=0, dim=2)
        call expect(near(matrix, matmul(transpose(b), b)/4), "covariance")
    end subroutine

    subroutine a_model_applies_its_leading_components()
        real(real64) :: scores(4, 2), x(4, 3), expected(4, 3)
        expected = matmul(b_scores(:, :2), transpose(b_axes(:, :2)))
        call prinax_fit(model, b, ddof=0)
        call prinax_transform(model, b, scores, components=2, whiten=.true., threads=1)
        call expect(near(scores, sign(1d0, b_scores(:, :2))), "transform")
        call prinax_inverse_transform(model, scores, x, components=2, whiten=.true.)
        call expect(near(x, expected), "inverse_transform")
        x = 0
        call prinax_project(model, b, x, components=2)
        call expect(near(x, expected), "project")
        call prinax_transform(model, x(:0, :), scores(:0, :), components=2)
    end subroutine

    subroutine probabilistic_pca_has_its_closed_form()
        real(real64), parameter :: noise = 490d0/3
        real(real64), parameter :: identity(3, 3) = reshape([1], [3, 3], [0, 0, 0, 1])
        real(real64) :: values(8), covariance(3, 3), precision(3, 3)
        real(real32) :: narrow(4)
        call prinax_fit(model, b, components=1)
        call expect(near([model%noise_variance], [noise]), "noise variance")
        values = 0
        call prinax_log_likelihood(model, b, values(8:1:-2))
        call expect(near(values, [0, 1, 0, 1, 0, 1, 0, 1]*(-12.165972176d0), 1e-9), "likelihood")
        call prinax_log_likelihood(model, real(transpose(b), real32), narrow, dim=2)
        call expect(all(abs(narrow + 12.165972) < 1e-5), "likelihood in real32")
        call prinax_model_covariance(model, covariance)
        call expect(near(covariance, noise*identity + (588 - noise)* &
                         matmul(b_axes(:, :1), transpose(b_axes(:, :1)))), "covariance")
        call prinax_model_precision(model, precision)
        call expect(near(matmul(precision, covariance), identity), "precision")
    end subroutine

    subroutine a_saved_model_keeps_its_names()
        character(40), parameter :: path = "results.prinax"
        type(prinax_model) :: loaded
        integer(int8), allocatable :: bytes(:)
        integer :: unit
        call prinax_fit(model, b, column_names=[character(12) :: "sea level", "", "größe"])
        call prinax_save(model, path)
        call prinax_load(loaded, path)
        call expect_b(loaded, "a file loads")
        call expect(prinax_column_name(loaded, 1)//"|"//prinax_column_name(loaded, 2)//"|"// &
                    prinax_column_name(loaded, 3)//"|"//prinax_column_name(loaded, 4) == &
                    "sea level||größe|", "names")

        allocate (bytes(size(prinax_to_bytes(model))))
        open (newunit=unit, file=path, access="stream", status="old")
        read (unit) bytes
        close (unit, status="delete")
        call expect(all(bytes == prinax_to_bytes(model)), "files and buffers hold the same bytes")
        call prinax_fit(loaded, 2*b)
        call expect(prinax_column_name(loaded, 1) == "", "a new fit drops the names")
        call prinax_from_bytes(loaded, bytes)
        call expect_b(loaded, "bytes load")
    end subroutine

    subroutine the_library_describes_itself()
        character(:), allocatable :: name
        call prinax_kernel_set(name)
        call expect(any(name == [character(6) :: "avx512", "avx2", "neon", "scalar"]), "kernel set")
        name = prinax_version()
        call expect(len(name) >= 5 .and. verify(name, "0123456789.") == 0, "version")
    end subroutine
end program
