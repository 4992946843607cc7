-- A top-level list that is used twice is kept from its first use on.
-- Cause: [(]:[)]|Caf.hs
import Data.List (foldl')
import Work

scores :: [Int]
scores = [work 10 i | i <- [1 .. 500000]]
{-# NOINLINE scores #-}

main :: IO ()
main = print (foldl' (+) 0 scores) >> print (last scores)
