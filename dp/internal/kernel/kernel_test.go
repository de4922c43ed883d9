package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/batch/batch/dp/internal/guard"
)

// onEachSet runs a test on every kernel set, and skips in plain sight those that cannot run.
func onEachSet(t *testing.T, test func(*testing.T, *Set, *rand.Rand, *guard.Pages)) {
	for _, set := range All {
		t.Run(set.Name, func(t *testing.T) {
			if !set.Runs {
				t.Skip("not on this CPU")
			}
			var pages guard.Pages
			defer pages.Free()
			test(t, set, rand.New(rand.NewPCG(1, 2)), &pages)
		})
	}
}

func generate[T any](n int, next func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next()
	}
	return values
}

func letters(rng *rand.Rand, n int) []byte {
	return generate(n, func() byte { return byte('A' + rng.IntN(3)) })
}

func counts(rng *rand.Rand, n int) []uint64 {
	return generate(n, func() uint64 { return rng.Uint64() * rng.Uint64N(3) })
}

func summary(counts []uint64) (peak uint64, live int) {
	for _, count := range counts {
		peak, live = peak|count, live+int(min(count, 1))
	}
	return peak, live
}

func TestUnicornRowsAndCells(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for _, modulus := range []uint32{1, 2, 1_000_000_007, 1<<30 - 1, 1 << 30} {
			for name, next := range map[string]func() uint32{
				"largest":  func() uint32 { return modulus - 1 },
				"extremes": func() uint32 { return (modulus - 1) * rng.Uint32N(2) },
				"random":   func() uint32 { return rng.Uint32N(modulus) },
			} {
				for _, stride := range []int{16, 32, 48} {
					const rows = 30
					old, cells := generate((rows+2)*stride+2, next), letters(rng, rows*stride)
					clear(cells[:4*stride])
					clear(cells[8*stride : 26*stride]) // so that neighbours in a list can be far apart
					for r := range rows {              // as the padding does, keep clear of the row's ends
						clear(cells[r*stride:][:2])
						clear(cells[(r+1)*stride-2:][:2])
					}
					rowTerms, colTerms, wantCols := generate(rows, next), generate(stride, next), generate(stride, next)
					got, gotCols, gotRows := guard.Copy(pages, old), guard.Copy(pages, wantCols), guard.Copy(pages, make([]uint64, rows))
					set.UnicornRows(got, guard.Copy(pages, cells), guard.Copy(pages, rowTerms), gotRows, guard.Copy(pages, colTerms),
						gotCols, guard.Copy(pages, generate(UnicornRing*stride, rng.Uint32)), modulus, 'A')

					want, wantRows := slices.Clone(old), make([]uint64, rows)
					var places, wantFresh []uint32
					wantEnds, wantWide, wantTotal := make([]uint64, rows), make([]uint64, stride), uint64(5)
					for at, cell := range cells {
						r, c, sum := at/stride, at%stride, int64(0)
						if cell == 'A' {
							sum = int64(colTerms[c]) + 4*int64(modulus)
							for d := -1; d <= 1; d++ {
								sum += int64(rowTerms[r+d-1]) + int64(old[at+d*stride-1]) + int64(old[at+d*stride]) + int64(old[at+d*stride+1])
								sum -= int64(d*d) * (int64(old[at+2*d*stride-2]) + int64(old[at+2*d*stride+2]))
							}
						}
						want[at] = uint32(sum % int64(modulus))
						wantRows[r] += uint64(want[at])
						wantCols[c] = (wantCols[c] + want[at]) % modulus
						if cell == 'A' {
							places, wantFresh, wantTotal = append(places, uint32(at)), append(wantFresh, want[at]), wantTotal+uint64(want[at])
							wantEnds[r], wantWide[c] = wantTotal, wantWide[c]+uint64(want[at])
						}
					}
					fresh, ends, wide := guard.Copy(pages, places), guard.Copy(pages, make([]uint64, rows)), guard.Copy(pages, make([]uint64, stride))
					slack, total := make([]uint32, Slack), uint64(5)
					for done := 0; done < len(places); {
						batch := places[done:min(done+1+rng.IntN(UnicornBatch), len(places))]
						total = set.UnicornCells(fresh[done:], guard.Copy(pages, batch), guard.Copy(pages, slices.Concat(old, slack)),
							guard.Copy(pages, slices.Concat(rowTerms, slack)), guard.Copy(pages, colTerms), ends, wide, total, uint64(modulus))
						done += len(batch)
					}
					if !slices.Equal(fresh, wantFresh) || !slices.Equal(ends, wantEnds) || !slices.Equal(wide, wantWide) || total != wantTotal {
						t.Errorf("%s counts modulo %d, stride %d: the listed cells or their sums differ", name, modulus, stride)
					}
					if !slices.Equal(got, want) || !slices.Equal(gotRows, wantRows) || !slices.Equal(gotCols, wantCols) {
						t.Errorf("%s counts modulo %d, stride %d: the plane or its sums differ", name, modulus, stride)
					}
				}
			}
		}
	})
}

func TestFind(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for n := range 200 {
			cells := letters(rng, n)
			var want []uint32
			for i, cell := range cells {
				if cell == 'B' {
					want = append(want, uint32(70_000+i))
				}
			}
			found := guard.Copy(pages, make([]uint32, len(want)+Slack))
			if got := found[:set.Find(found, guard.Copy(pages, cells), 70_000, 'B')]; !slices.Equal(got, want) {
				t.Errorf("%s: got %v, want %v", cells, got, want)
			}
		}
	})
}

var offsets = []int32{-9, -1, 1, 2, 9}

func TestProbeCrossFindsWhatProbeDoes(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		const stride, height = 24, 32
		for n := range 70 {
			cells, transposed := guard.Copy(pages, letters(rng, stride*height)), guard.Copy(pages, make([]byte, stride*height+2*Slack))
			set.Transpose(transposed, cells, stride, height, 0, height)
			var jumps []int32
			lanes, reach := guard.Copy(pages, make([]int32, CrossLanes)), uint32(0)
			for d := -1 - n%CrossReach; d <= 1+n%CrossReach; d++ {
				if lanes[8+d], lanes[24+d] = int32(d), int32(d*stride); d != 0 {
					jumps, reach = append(jumps, lanes[8+d], lanes[24+d]), reach|1<<(8+d)|1<<(24+d)
				}
			}
			live := guard.Copy(pages, generate(n, func() uint32 { return CrossReach*stride + rng.Uint32N((height-2*CrossReach)*stride) }))
			found := guard.Copy(pages, make([]uint64, n*len(jumps)+Slack))
			moves := func(count int) []uint64 {
				for _, move := range found[:count] {
					if cells[uint32(move)] != 'C' || !slices.Contains(live, uint32(move>>32)) {
						t.Fatalf("a move from %d to %c", move>>32, cells[uint32(move)])
					}
				}
				return slices.Sorted(slices.Values(found[:count]))
			}
			want := moves(Probe(found, live, jumps, cells, 'C'))
			if got := moves(set.ProbeCross(found, live, lanes, cells, transposed, stride, height, reach, 'C')); !slices.Equal(got, want) {
				t.Errorf("%d live cells: got %x, want %x", n, got, want)
			}
		}
	})
}

func TestSumCrossAddsWhatSumNeighboursDoes(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for _, stride := range []int{8, 24, 40} {
			for k := 1; k <= CrossReach; k++ {
				n, at := k*Block, k*stride+1
				src, cells, columns, row := counts(rng, at+n+max(k*stride, k+Slack)), letters(rng, n), make([]uint64, stride), uint64(0)
				var jumps []int32
				for d := -k; d <= k; d++ {
					if row += src[at-1+d]; d < k {
						add(columns, src[at+d*stride:])
					}
					if d != 0 {
						jumps = append(jumps, int32(d), int32(d*stride))
					}
				}
				got, want := guard.Copy(pages, counts(rng, n)), make([]uint64, n)
				wantPeak, wantLive := sumNeighbours(want, src, at, jumps, cells, 'A')
				peak, live := set.SumCross(got, guard.Copy(pages, src), at, k*stride, k, guard.Copy(pages, columns), row, guard.Copy(pages, cells), 'A')
				if !slices.Equal(got, want) || peak != wantPeak || live != wantLive {
					t.Errorf("stride %d, reach %d: got %v, %x, %d; want %v", stride, k, got, peak, live, want)
				}
			}
		}
	})
}

func TestSumNeighbours(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for n := 0; n <= 4*Block; n += Block {
			for jumps := range len(offsets) + 1 {
				src, cells, want := counts(rng, n+18), letters(rng, n), make([]uint64, n)
				for i := range want {
					for _, offset := range offsets[:jumps] {
						want[i] += src[9+i+int(offset)] * uint64(oneIf(cells[i] == 'A'))
					}
				}
				got := guard.Copy(pages, counts(rng, n))
				peak, live := set.SumNeighbours(got, guard.Copy(pages, src), 9, guard.Copy(pages, offsets[:jumps]), guard.Copy(pages, cells), 'A')
				if wantPeak, wantLive := summary(want); !slices.Equal(got, want) || peak != wantPeak || live != wantLive {
					t.Errorf("%d cells, %d jumps: got %v, %x, %d; want %v", n, jumps, got, peak, live, want)
				}
			}
		}
	})
}

func TestSumRows(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for n := RowBlock; n <= 3*RowBlock+1; n++ {
			row := func() []uint64 { return guard.Copy(pages, counts(rng, n)) }
			plus, minus, constant := generate(n%4, row), generate(n%3, row), uint64(n%2)<<63
			cells, got, want := guard.Copy(pages, letters(rng, n)), row(), make([]uint64, n)
			for i := range want {
				want[i] = constant
				for _, values := range plus {
					want[i] += values[i]
				}
				for _, values := range minus {
					want[i] -= values[i]
				}
				want[i] *= uint64(oneIf(cells[i] == 'A'))
			}
			peak, live := set.SumRows(got, plus, minus, constant, cells, 'A')
			wantPeak, wantLive := summary(want)
			_, overlap := summary(want[n-RowBlock : n-1])
			if n%RowBlock == 0 {
				overlap = 0
			}
			if !slices.Equal(got, want) || peak != wantPeak || live < wantLive || live > wantLive+overlap {
				t.Errorf("%d cells: got %v, %x, %d; want %v", n, got, peak, live, want)
			}
		}
	})
}

func TestSumAcrossAndAdd(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for n := range 35 {
			src, above, more, want, wantSum := counts(rng, n), counts(rng, n), counts(rng, n), make([]uint64, n), uint64(5)
			got := guard.Copy(pages, counts(rng, n))
			sum := set.SumAcross(got, guard.Copy(pages, src), guard.Copy(pages, above), 5)
			set.Add(got, guard.Copy(pages, more))
			for i := range want {
				wantSum += src[i]
				want[i] = wantSum + above[i] + more[i]
			}
			if !slices.Equal(got, want) || sum != wantSum {
				t.Errorf("%d cells: got %v, %d; want %v, %d", n, got, sum, want, wantSum)
			}
		}
	})
}

func TestCarry(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for _, bits := range []uint64{34, 48} {
			oldLow, oldHigh := counts(rng, 2*Block), counts(rng, 2*Block)
			low, high := guard.Copy(pages, oldLow), guard.Copy(pages, oldHigh)
			peak := set.Carry(low, high, bits)
			for i := range low {
				if low[i] != oldLow[i]%(1<<bits) || high[i] != oldHigh[i]+oldLow[i]/(1<<bits) {
					t.Fatalf("%d bits of %x, %x: got %x, %x", bits, oldLow[i], oldHigh[i], low[i], high[i])
				}
			}
			if want, _ := summary(high); peak != want {
				t.Errorf("peak %x, want %x", peak, want)
			}
		}
	})
}

func TestReduce(t *testing.T) {
	onEachSet(t, func(t *testing.T, set *Set, rng *rand.Rand, pages *guard.Pages) {
		for width := range 60 {
			for _, modulus := range []uint64{1 << width, 1<<width + 1, 2<<width - 1, 1<<width + rng.Uint64N(1<<width)} {
				old := generate(2*Block, func() uint64 { return rng.Uint64() >> (1 + rng.IntN(2)*rng.IntN(63)) })
				old[0], old[1], old[2] = 0, modulus, 1<<63-1
				got := guard.Copy(pages, old)
				peak := set.Reduce(got, modulus)
				for i, count := range got {
					if count%modulus != old[i]%modulus || count > old[i] || count>>ReducedBits(modulus) != 0 {
						t.Fatalf("%d modulo %d: got %d", old[i], modulus, count)
					}
				}
				if want, _ := summary(got); peak != want {
					t.Errorf("peak %x, want %x", peak, want)
				}
			}
		}
	})
}
