-- A fold in constant space.
import Data.List (foldl')
import Work

main :: IO ()
main = print (foldl' (+) 0 (map (work 10) [1 .. 500000]))
