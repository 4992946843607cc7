-- The sum walks a list that the length still needs.
-- Cause: [(]:[)]|Mean.hs
import Data.List (foldl')
import Work

mean :: [Int] -> Double
mean xs = fromIntegral (foldl' (+) 0 xs) / fromIntegral (length xs)
{-# NOINLINE mean #-}

main :: IO ()
main = print (mean (map (work 10) [1 .. 500000]))
