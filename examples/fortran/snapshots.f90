! Analyses snapshots as a simulation makes them, and then from the file to which it wrote them.
module snapshot_file
    use, intrinsic :: iso_fortran_env, only: int64, real64
    implicit none
    integer, parameter :: n = 50, p = 20
    integer :: unit

contains

    subroutine read_snapshots(i, j, block, stat)
        integer(int64), intent(in) :: i, j
        real(real64), intent(out) :: block(:, :)
        integer, intent(out) :: stat
        integer :: t
        do t = 1, size(block, 2)
            read (unit, pos=1 + 8*(i - 1 + p*(j + t - 2)), iostat=stat) block(:, t)
            if (stat /= 0) return
        end do
    end subroutine
end module

program snapshots
    use snapshot_file
    use prinax
    implicit none
    real(real64) :: state(p)
    type(prinax_stream) :: stream
    type(prinax_model) :: model
    integer :: t

    open (newunit=unit, status="scratch", access="stream")
    call prinax_stream_create(stream, p)
    do t = 1, n
        call advance(state)
        call prinax_stream_push(stream, state)
    end do
    call prinax_stream_solve(stream, model, components=1)
    call show()

    call prinax_fit(model, prinax_real64_reader(read_snapshots, [p, n]), dim=2, components=1)
    call show()

contains

    subroutine advance(next)
        real(real64), intent(out) :: next(:)
        next = t
        write (unit) next
    end subroutine

    subroutine show()
        print "('variance ', f0.1)", model%variances(1)
        if (abs(12*model%variances(1)/(p*n*(n + 1)) - 1) > 1e-9) error stop "a wrong variance"
    end subroutine
end program
