package explain

import (
	"context"
	"math"
	"math/big"

	"github.com/batch/batch/dp"
)

// A shadedPlane is the heat map of one letter.
type shadedPlane struct {
	Live  int    `json:"live"`
	Total string `json:"total"` // under the modulus
	// Least and Most are the extreme true counts of the live cells, cut short for the legend.
	// Low and High are their base-10 logarithms.
	Least string  `json:"least"`
	Most  string  `json:"most"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Shades has a byte for each cell that holds the letter: 0 if it is dead, else 1 to 255 from Low to High.
	Shades []byte `json:"shades"`
}

// shade counts exactly, since a remainder says nothing of how large a count is.
func shade(ctx context.Context, solver *dp.Solver, p dp.Problem) (planes []shadedPlane, err error) {
	modulus := new(big.Int).SetUint64(p.Modulus)
	p.Modulus = 0
	err = solver.Trace(ctx, p, func(plane *dp.Plane) error {
		total := plane.Total()
		if modulus.Sign() > 0 {
			total.Mod(total, modulus)
		}
		shaded := shadePlane(p, plane)
		shaded.Total = total.String()
		planes = append(planes, shaded)
		return nil
	})
	return planes, err
}

func shadePlane(p dp.Problem, plane *dp.Plane) (s shadedPlane) {
	var logs []float64
	var least, most *big.Int
	for r, c := range cellsOf(p.Board, p.Word[plane.Index()]) {
		count := plane.Count(r, c)
		logs = append(logs, log10(count))
		if count.Sign() == 0 {
			continue
		}
		s.Live++
		if least == nil || count.Cmp(least) < 0 {
			least = count
		}
		if most == nil || count.Cmp(most) > 0 {
			most = count
		}
	}
	s.Shades = make([]byte, len(logs))
	if s.Live == 0 {
		return s
	}
	s.Least, s.Most, s.Low, s.High = shortened(least.String()), shortened(most.String()), log10(least), log10(most)
	for i, log := range logs {
		switch {
		case log >= s.High:
			s.Shades[i] = 255
		case log >= 0:
			s.Shades[i] = byte(1 + math.Round(254*max(0, log-s.Low)/(s.High-s.Low)))
		}
	}
	return s
}

// log10 is -Inf for 0.
func log10(count *big.Int) float64 {
	dropped := max(0, count.BitLen()-64)
	var top big.Int
	return math.Log10(float64(top.Rsh(count, uint(dropped)).Uint64())) + float64(dropped)*math.Log10(2)
}
