! Carries results out of MAIN77.  Nothing here feeds back into it.
module host
  implicit none
  private
  public :: attach, keep, keep_fit, flag, end_sample, end_population
  ! Bits of a sample's status
  integer, parameter, public :: empty_ridge = 1, negative_rss = 2, imsl_error = 4

  real, pointer, contiguous :: tape(:), averages(:, :)
  integer, pointer :: statuses(:)
  integer :: kept, samples, populations

contains

  subroutine attach(new_tape, new_statuses, new_averages)
    real, pointer, contiguous, intent(in) :: new_tape(:), new_averages(:, :)
    integer, pointer, intent(in) :: new_statuses(:)
    tape => new_tape
    statuses => new_statuses
    averages => new_averages
    kept = 0
    samples = 0
    populations = 0
  end subroutine

  ! Appends n values to the trace, if they fit.  A full tape starts again at its beginning
  subroutine keep(n, values)
    integer, intent(in) :: n
    real, intent(in) :: values(n)
    if (kept == size(tape)) kept = 0
    if (n > size(tape) - kept) return
    tape(kept + 1:kept + n) = values
    kept = kept + n
  end subroutine

  subroutine keep_fit(subset, weights, predictors, rss)
    logical, intent(in) :: subset(10)
    real, intent(in) :: weights(10), rss
    integer, intent(in) :: predictors
    call keep(22, [merge(1., 0., subset), weights, real(predictors), rss])
  end subroutine

  subroutine flag(bit)
    integer, intent(in) :: bit
    statuses(samples + 1) = ior(statuses(samples + 1), bit)
  end subroutine

  subroutine end_sample
    samples = samples + 1
  end subroutine

  subroutine end_population(cells)
    real, intent(in) :: cells(26)
    populations = populations + 1
    averages(:, populations) = cells
  end subroutine

end module
