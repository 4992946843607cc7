-- | What the programs of the corpus do between the steps that shape their heaps.
module Work (work, hash) where

import Data.Bits (shiftR, xor)

hash :: Int -> Int
hash n = let m = (n `xor` (n `shiftR` 17)) * 0x2545F4914F6CDD1D in abs (m `shiftR` 20)

-- | Allocates in proportion to its first argument, and keeps nothing.
work :: Int -> Int -> Int
work effort seed = sum [length (show (hash (seed + i))) | i <- [1 .. effort]]
{-# NOINLINE work #-}
