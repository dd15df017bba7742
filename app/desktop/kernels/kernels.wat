;; The inner loops of capture, change detection, edge finding and picture matching.
;; The build assembles them into dist/kernels.wasm.
;; Each works on one row, in whole vectors, so it may read and write a little past the row's end.
(module
  (memory (export "memory") 1)

  ;; BGRX to opaque RGBA, in place, four pixels at a time.
  (func (export "rgba") (param $at i32) (param $bytes i32)
    (local $end i32)
    (local.set $end (i32.add (local.get $at) (local.get $bytes)))
    (loop $pixels
      (v128.store (local.get $at)
        (v128.or (i8x16.swizzle (v128.load (local.get $at)) (v128.const i8x16 2 1 0 3 6 5 4 7 10 9 8 11 14 13 12 15))
                 (v128.const i8x16 0 0 0 255 0 0 0 255 0 0 0 255 0 0 0 255)))
      (br_if $pixels (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end)))))

  ;; RGBA to luma, four pixels at a time.
  (func (export "grey") (param $from i32) (param $to i32) (param $count i32)
    (local $end i32) (local $v v128)
    (local.set $end (i32.add (local.get $to) (local.get $count)))
    (loop $pixels
      (local.set $v (v128.load (local.get $from)))
      (local.set $v
        (i32x4.shr_u
          (i32x4.add
            (i32x4.dot_i16x8_s (v128.and (local.get $v) (v128.const i16x8 255 255 255 255 255 255 255 255))
                               (v128.const i16x8 77 29 77 29 77 29 77 29))
            (i32x4.dot_i16x8_s (i16x8.shr_u (local.get $v) (i32.const 8))
                               (v128.const i16x8 150 0 150 0 150 0 150 0)))
          (i32.const 8)))
      (v128.store32_lane 0 (local.get $to) (i8x16.shuffle 0 4 8 12 0 0 0 0 0 0 0 0 0 0 0 0 (local.get $v) (local.get $v)))
      (local.set $from (i32.add (local.get $from) (i32.const 16)))
      (br_if $pixels (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 4))) (local.get $end)))))

  ;; Lists, as i32 counted from $first, the bytes that differ by at least $least from either of two others, and gives
  ;; their number. This one writes nothing past its end.
  (func (export "steps")
    (param $own i32) (param $a i32) (param $b i32) (param $count i32) (param $least i32) (param $first i32) (param $to i32) (result i32)
    (local $x i32) (local $bits i32) (local $at i32) (local $out i32) (local $v v128) (local $p v128) (local $q v128)
    (local.set $out (local.get $to))
    (loop $bytes
      (local.set $v (v128.load (i32.add (local.get $own) (local.get $x))))
      (local.set $p (v128.load (i32.add (local.get $a) (local.get $x))))
      (local.set $q (v128.load (i32.add (local.get $b) (local.get $x))))
      (local.set $bits
        (i8x16.bitmask
          (i8x16.ge_u
            (i8x16.max_u (i8x16.sub_sat_u (local.get $v) (i8x16.min_u (local.get $p) (local.get $q)))
                         (i8x16.sub_sat_u (i8x16.max_u (local.get $p) (local.get $q)) (local.get $v)))
            (i8x16.splat (local.get $least)))))
      (block $listed
        (loop $steps
          (br_if $listed (i32.eqz (local.get $bits)))
          (br_if $listed (i32.ge_u (local.tee $at (i32.add (local.get $x) (i32.ctz (local.get $bits)))) (local.get $count)))
          (i32.store (local.get $out) (i32.add (local.get $first) (local.get $at)))
          (local.set $out (i32.add (local.get $out) (i32.const 4)))
          (local.set $bits (i32.and (local.get $bits) (i32.sub (local.get $bits) (i32.const 1))))
          (br $steps)))
      (br_if $bytes (i32.lt_u (local.tee $x (i32.add (local.get $x) (i32.const 16))) (local.get $count))))
    (i32.shr_u (i32.sub (local.get $out) (local.get $to)) (i32.const 2)))

  ;; Four rows into one of half the width, weighted 1 3 3 1 both ways. Each row's pointer is to the pixel before it.
  (func (export "halve") (param $a i32) (param $b i32) (param $c i32) (param $d i32) (param $to i32) (param $count i32)
    (local $x i32) (local $row i32) (local $turn i32) (local $sum v128) (local $v v128)
    (loop $pixels
      (local.set $sum (v128.const i16x8 32 32 32 32 32 32 32 32))
      (local.set $turn (i32.const 0))
      (loop $rows
        (local.set $row
          (i32.add (i32.shl (local.get $x) (i32.const 1))
            (select (select (local.get $d) (local.get $c) (i32.and (local.get $turn) (i32.const 1)))
                    (select (local.get $b) (local.get $a) (i32.and (local.get $turn) (i32.const 1)))
                    (i32.and (local.get $turn) (i32.const 2)))))
        (local.set $v
          (i16x8.add
            (i16x8.add (i16x8.extadd_pairwise_i8x16_u (v128.load (local.get $row)))
                       (i16x8.extadd_pairwise_i8x16_u (v128.load offset=2 (local.get $row))))
            (i16x8.shl (i16x8.extadd_pairwise_i8x16_u (v128.load offset=1 (local.get $row))) (i32.const 1))))
        (local.set $turn (i32.add (local.get $turn) (i32.const 1)))
        (local.set $sum
          (i16x8.add (local.get $sum)
            (i16x8.mul (local.get $v) (i16x8.splat (i32.add (i32.and (local.get $turn) (i32.const 2)) (i32.const 1))))))
        (br_if $rows (i32.lt_u (local.get $turn) (i32.const 4))))
      (local.set $sum (i16x8.shr_u (local.get $sum) (i32.const 6)))
      (v128.store64_lane 0 (i32.add (local.get $to) (local.get $x)) (i8x16.narrow_i16x8_u (local.get $sum) (local.get $sum)))
      (br_if $pixels (i32.lt_u (local.tee $x (i32.add (local.get $x) (i32.const 8))) (local.get $count)))))

  ;; A quarter of the Sobel magnitude, taken as the larger gradient plus half the smaller.
  ;; Each row's pointer is to the pixel before it.
  (func (export "edges") (param $up i32) (param $row i32) (param $down i32) (param $to i32) (param $count i32)
    (local $end i32) (local $falling v128) (local $rising v128) (local $gx v128) (local $gy v128)
    (local.set $end (i32.add (local.get $to) (local.get $count)))
    (loop $pixels
      (local.set $falling (i16x8.sub (v128.load8x8_u offset=2 (local.get $down)) (v128.load8x8_u (local.get $up))))
      (local.set $rising (i16x8.sub (v128.load8x8_u offset=2 (local.get $up)) (v128.load8x8_u (local.get $down))))
      (local.set $gx
        (i16x8.abs
          (i16x8.add (i16x8.add (local.get $falling) (local.get $rising))
            (i16x8.shl (i16x8.sub (v128.load8x8_u offset=2 (local.get $row)) (v128.load8x8_u (local.get $row))) (i32.const 1)))))
      (local.set $gy
        (i16x8.abs
          (i16x8.add (i16x8.sub (local.get $falling) (local.get $rising))
            (i16x8.shl (i16x8.sub (v128.load8x8_u offset=1 (local.get $down)) (v128.load8x8_u offset=1 (local.get $up))) (i32.const 1)))))
      (local.set $gx
        (i16x8.shr_u
          (i16x8.add (i16x8.max_u (local.get $gx) (local.get $gy))
                     (i16x8.shr_u (i16x8.min_u (local.get $gx) (local.get $gy)) (i32.const 1)))
          (i32.const 2)))
      (v128.store64_lane 0 (local.get $to) (i8x16.narrow_i16x8_u (local.get $gx) (local.get $gx)))
      (local.set $up (i32.add (local.get $up) (i32.const 8)))
      (local.set $row (i32.add (local.get $row) (i32.const 8)))
      (local.set $down (i32.add (local.get $down) (i32.const 8)))
      (br_if $pixels (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 8))) (local.get $end)))))

  ;; Moves each column's sum and sum of squares, both i32, down by a row: one row joins and one leaves.
  (func (export "slide") (param $joining i32) (param $leaving i32) (param $sums i32) (param $squares i32) (param $count i32)
    (local $end i32) (local $in v128) (local $out v128) (local $change v128)
    (local.set $end (i32.add (local.get $joining) (local.get $count)))
    (loop $columns
      (local.set $in (v128.load8x8_u (local.get $joining)))
      (local.set $out (v128.load8x8_u (local.get $leaving)))
      (local.set $change (i16x8.sub (local.get $in) (local.get $out)))
      (local.set $in (i16x8.add (local.get $in) (local.get $out)))
      (v128.store (local.get $sums)
        (i32x4.add (v128.load (local.get $sums)) (i32x4.extend_low_i16x8_s (local.get $change))))
      (v128.store offset=16 (local.get $sums)
        (i32x4.add (v128.load offset=16 (local.get $sums)) (i32x4.extend_high_i16x8_s (local.get $change))))
      (v128.store (local.get $squares)
        (i32x4.add (v128.load (local.get $squares)) (i32x4.extmul_low_i16x8_s (local.get $change) (local.get $in))))
      (v128.store offset=16 (local.get $squares)
        (i32x4.add (v128.load offset=16 (local.get $squares)) (i32x4.extmul_high_i16x8_s (local.get $change) (local.get $in))))
      (local.set $leaving (i32.add (local.get $leaving) (i32.const 8)))
      (local.set $sums (i32.add (local.get $sums) (i32.const 32)))
      (local.set $squares (i32.add (local.get $squares) (i32.const 32)))
      (br_if $columns (i32.lt_u (local.tee $joining (i32.add (local.get $joining) (i32.const 8))) (local.get $end)))))

  ;; Turns a row of products, in place, into normalised correlations. $sums and $squares are by column, and a position
  ;; covers $span of them. One whose variance is not above $leastVariance scores 0.
  (func (export "normalise")
    (param $scores i32) (param $count i32) (param $sums i32) (param $squares i32) (param $span i32)
    (param $share f64) (param $meanWeight f64) (param $deviation f64) (param $leastVariance f64)
    (local $at i32) (local $sum i64) (local $square i64) (local $mean f64) (local $variance f64) (local $score i32)
    (local.set $span (i32.shl (local.get $span) (i32.const 2)))
    (local.set $count (i32.add (local.get $span) (i32.shl (i32.sub (local.get $count) (i32.const 1)) (i32.const 2))))
    (loop $columns
      (local.set $sum (i64.add (local.get $sum) (i64.load32_u (i32.add (local.get $sums) (local.get $at)))))
      (local.set $square (i64.add (local.get $square) (i64.load32_u (i32.add (local.get $squares) (local.get $at)))))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (br_if $columns (i32.lt_u (local.get $at) (local.get $span)))
      (local.set $mean (f64.mul (f64.convert_i64_s (local.get $sum)) (local.get $share)))
      (local.set $variance
        (f64.sub (f64.mul (f64.convert_i64_s (local.get $square)) (local.get $share)) (f64.mul (local.get $mean) (local.get $mean))))
      (local.set $score (i32.sub (local.get $at) (local.get $span)))
      (f32.store (i32.add (local.get $scores) (local.get $score))
        (if (result f32) (f64.gt (local.get $variance) (local.get $leastVariance))
          (then
            (f32.div
              (f32.demote_f64
                (f64.sub (f64.mul (f64.promote_f32 (f32.load (i32.add (local.get $scores) (local.get $score)))) (local.get $share))
                         (f64.mul (local.get $mean) (local.get $meanWeight))))
              (f32.mul (f32.sqrt (f32.demote_f64 (local.get $variance))) (f32.demote_f64 (local.get $deviation)))))
          (else (f32.const 0))))
      (local.set $sum (i64.sub (local.get $sum) (i64.load32_u (i32.add (local.get $sums) (local.get $score)))))
      (local.set $square (i64.sub (local.get $square) (i64.load32_u (i32.add (local.get $squares) (local.get $score)))))
      (br_if $columns (i32.lt_u (local.get $at) (local.get $count)))))

  ;; The sum of pixel times weight at each of $count positions along a row, four at a time, as f32.
  ;; Weights are i16, in $height rows of $width, which is a multiple of 8.
  (func (export "products")
    (param $pixels i32) (param $stride i32) (param $weights i32) (param $width i32) (param $height i32) (param $to i32) (param $count i32)
    (local $end i32) (local $last i32) (local $p i32) (local $rowEnd i32) (local $w i32)
    (local $t v128) (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local.set $end (i32.add (local.get $pixels) (local.get $count)))
    (local.set $last (i32.add (local.get $weights) (i32.shl (i32.mul (local.get $width) (local.get $height)) (i32.const 1))))
    (loop $positions
      (local.set $a (local.tee $b (local.tee $c (local.tee $d (v128.const i32x4 0 0 0 0)))))
      (local.set $p (local.get $pixels))
      (local.set $w (local.get $weights))
      (loop $rows
        (local.set $rowEnd (i32.add (local.get $p) (local.get $width)))
        (loop $columns
          (local.set $t (v128.load (local.get $w)))
          (local.set $a (i32x4.add (local.get $a) (i32x4.dot_i16x8_s (local.get $t) (v128.load8x8_u (local.get $p)))))
          (local.set $b (i32x4.add (local.get $b) (i32x4.dot_i16x8_s (local.get $t) (v128.load8x8_u offset=1 (local.get $p)))))
          (local.set $c (i32x4.add (local.get $c) (i32x4.dot_i16x8_s (local.get $t) (v128.load8x8_u offset=2 (local.get $p)))))
          (local.set $d (i32x4.add (local.get $d) (i32x4.dot_i16x8_s (local.get $t) (v128.load8x8_u offset=3 (local.get $p)))))
          (local.set $w (i32.add (local.get $w) (i32.const 16)))
          (br_if $columns (i32.lt_u (local.tee $p (i32.add (local.get $p) (i32.const 8))) (local.get $rowEnd))))
        (local.set $p (i32.add (local.get $p) (i32.sub (local.get $stride) (local.get $width))))
        (br_if $rows (i32.lt_u (local.get $w) (local.get $last))))
      ;; Adds up each accumulator's lanes: first a with b and c with d, then the two results.
      (local.set $a
        (f32x4.add
          (f32x4.convert_i32x4_s (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $a) (local.get $b)))
          (f32x4.convert_i32x4_s (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $a) (local.get $b)))))
      (local.set $c
        (f32x4.add
          (f32x4.convert_i32x4_s (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $c) (local.get $d)))
          (f32x4.convert_i32x4_s (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $c) (local.get $d)))))
      (v128.store (local.get $to)
        (f32x4.add (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $a) (local.get $c))
                   (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $a) (local.get $c))))
      (local.set $to (i32.add (local.get $to) (i32.const 16)))
      (br_if $positions (i32.lt_u (local.tee $pixels (i32.add (local.get $pixels) (i32.const 4))) (local.get $end))))))
